package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the children that may have been secret components in a save of version 1, which does not
 * say: those that a skipped property of their parent held.
 */
final class Version1Secrets {
  private record Reference(int holder, int target) {}

  private final Context context;
  private final Set<Reference> skipped = new HashSet<>();

  Version1Secrets(Context context) {
    this.context = context;
  }

  void noteSkipped(int holder, Rows value, Field field) {
    value.forEachReference(
        0, field, handle -> skipped.add(new Reference(holder, handle.netId)), context);
  }

  /** Who may see a child that no component property takes; null for everyone. */
  @Nullable Condition of(int parent, int child) {
    return skipped.contains(new Reference(parent, child)) ? Condition.SERVER_ONLY : null;
  }
}

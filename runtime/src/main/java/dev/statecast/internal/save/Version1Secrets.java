package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.world.Secrecy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the children that may have been secret components in a save of version 1, which does not
 * say, by what has become of their parents' references to them.
 */
final class Version1Secrets {
  private record Reference(int holder, int target) {}

  private final Context context;
  private final Set<Reference> skipped = new HashSet<>();

  /** The widest condition of the properties that have each. */
  private final Map<Reference, Condition> loaded = new HashMap<>();

  Version1Secrets(Context context) {
    this.context = context;
  }

  void noteSkipped(int holder, Rows value, Field field) {
    forEach(holder, value, field, skipped::add);
  }

  void noteLoaded(int holder, Rows value, Field field) {
    forEach(
        holder,
        value,
        field,
        reference ->
            loaded.merge(
                reference,
                field.condition,
                (one, other) -> Secrecy.hidesMore(one, other) ? other : one));
  }

  /** Who may see a child that no component property takes; null for everyone. */
  @Nullable Condition of(int parent, int child) {
    Reference reference = new Reference(parent, child);
    return skipped.contains(reference)
        ? Condition.SERVER_ONLY
        : Secrecy.narrower(loaded.get(reference), null);
  }

  private void forEach(int holder, Rows value, Field field, Consumer<Reference> action) {
    ReferenceVisitor visitor =
        handle -> {
          action.accept(new Reference(holder, handle.netId));
          return ReferenceVisitor.Verdict.KEEP;
        };
    value.visitReferences(0, field, visitor, context);
  }
}

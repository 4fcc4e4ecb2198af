package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reference is null while its actor is absent from this world, and the game's constructor,
 * adapter or setter may refuse that. It is then offered collections that leave those references
 * out. A value that it refuses even so is itself absent: null, and left out of what holds it in the
 * same way.
 */
final class AbsentActors {
  /** About what an exception costs, in {@link Context#steps}. */
  static final int REFUSAL_STEPS = 200;

  private AbsentActors() {}

  /** Builds a refused value again without its null references; null if that has been tried. */
  static <T> @Nullable T retry(Context context, Supplier<@Nullable T> build) {
    context.steps += REFUSAL_STEPS;
    if (context.omitsAbsent) {
      return null;
    }
    context.omitsAbsent = true;
    try {
      return build.get();
    } finally {
      context.omitsAbsent = false;
    }
  }

  /** Whether an element that was built after the count was {@code nullsBefore} is left out. */
  static boolean omits(@Nullable Object element, int nullsBefore, Context context) {
    return context.omitsAbsent && element == null && context.nullReferences != nullsBefore;
  }
}

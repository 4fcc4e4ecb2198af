package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.MapEntry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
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
  private static final int REFUSAL_STEPS = 200;

  private AbsentActors() {}

  /** Builds a refused value again without its null references; null if that has been tried. */
  static <T> @Nullable T retry(Context context, Supplier<@Nullable T> build) {
    if (!startOmitting(context)) {
      return null;
    }
    try {
      return build.get();
    } finally {
      context.omitsAbsent = false;
    }
  }

  /** Answers a refusal; false if null references are being left out already. */
  static boolean startOmitting(Context context) {
    context.steps += REFUSAL_STEPS;
    boolean isFirst = !context.omitsAbsent;
    context.omitsAbsent = true;
    return isFirst;
  }

  /** Whether an element that was built after the count was {@code nullsBefore} is left out. */
  static boolean omits(@Nullable Object element, int nullsBefore, Context context) {
    return context.omitsAbsent && element == null && context.nullReferences != nullsBefore;
  }

  /** Leaves out the keys that are null for want of an actor, or cannot be looked up without it. */
  static void leaveOutUnusableKeys(Object collection, List<MapEntry> entries, Context context) {
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      Object key = entry.builtKey;
      if (key == null) {
        entry.isLeftOut =
            entry.keyHoldsNull && (context.omitsAbsent || entry.object(0, entry.key()) != null);
      } else {
        entry.isLeftOut =
            entry.keyHoldsNull && !canLookUp(key, CollectionClasses.orderOf(collection), context);
      }
    }
  }

  /** Leaves out the keys that equal another for want of an actor, as no value is right for both. */
  static void leaveOutAmbiguousKeys(Object map, List<MapEntry> entries, Context context) {
    boolean anyHoldsNull = false;
    for (int i = 0; i < entries.size(); i++) {
      anyHoldsNull |= entries.get(i).keyHoldsNull && !entries.get(i).isLeftOut;
    }
    if (!anyHoldsNull) {
      return;
    }
    Comparator<Object> order = CollectionClasses.orderOf(map);
    Map<Object, MapEntry> seen = order == null ? new HashMap<>() : new TreeMap<>(order);
    for (MapEntry entry : entries) {
      if (entry.keyHoldsNull && !entry.isLeftOut && entry.builtKey != null) {
        MapEntry twin = seen.put(entry.builtKey, entry);
        if (twin != null) {
          twin.isLeftOut = lacksActor(twin, context);
          entry.isLeftOut = lacksActor(entry, context);
        }
      }
    }
  }

  private static boolean canLookUp(
      Object key, @Nullable Comparator<Object> order, Context context) {
    try {
      int unused = order == null ? Objects.hashCode(key) : order.compare(key, key);
      return true;
    } catch (RuntimeException refusal) {
      context.steps += REFUSAL_STEPS;
      return false;
    }
  }

  /** Tells an actor that is absent from a reference that is null on the sender too. */
  private static boolean lacksActor(MapEntry entry, Context context) {
    return entry.refersTo(
        0, entry.key(), handle -> context.handles.resolve(handle) == null, context);
  }
}

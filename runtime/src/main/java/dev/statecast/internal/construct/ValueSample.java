package dev.statecast.internal.construct;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a final field starts as in spare objects of a class. A value that repeats is a constant.
 * Values that differ in content may come from a palette, so more of those are taken.
 */
final class ValueSample {
  /** A palette that is gone through in turn shows below this size, and a random one far above. */
  private static final int ENOUGH_IF_DIFFERENT = 64;

  private final Object first;
  private final BiPredicate<Object, Object> areAlike;
  private final List<Object> values = new ArrayList<>();
  private int wanted;
  private boolean repeats;

  /**
   * @param first the value of the object that is to be filled, which the game may have changed
   */
  ValueSample(Object first, int enoughIfAlike, BiPredicate<Object, Object> areAlike) {
    this.first = first;
    this.areAlike = areAlike;
    wanted = enoughIfAlike;
  }

  /** Returns whether another is needed. */
  boolean add(@Nullable Object value) {
    if (value == null || value == first || values.stream().anyMatch(seen -> seen == value)) {
      repeats = true;
      return false;
    }
    values.add(value);
    if (values.size() > 1 && !areAlike.test(values.get(0), value)) {
      wanted = ENOUGH_IF_DIFFERENT;
    }
    return values.size() < wanted;
  }

  /** It goes by what there is if a pool has run out. */
  boolean showsOwnValues() {
    return !repeats && values.size() > 1;
  }
}

package dev.statecast.internal.construct;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a final field starts as in spare objects of a class. Two values that are alike and not the
 * same have been made for their owners. Two that differ may be picked from a palette of constants,
 * so more are taken until one repeats.
 */
final class ValueSample {
  /** A palette that is gone through in turn shows below this size, and a random one far above. */
  static final int MAX_SIZE = 64;

  private final Object first;
  private final BiPredicate<Object, Object> areAlike;
  private final List<Object> values = new ArrayList<>();
  private boolean showsOwnValues;

  /**
   * @param first the value of the object that is to be filled, which the game may have changed
   */
  ValueSample(Object first, BiPredicate<Object, Object> areAlike) {
    this.first = first;
    this.areAlike = areAlike;
  }

  /** Returns whether another is needed. */
  boolean add(@Nullable Object value) {
    if (value == null || value == first || values.stream().anyMatch(seen -> seen == value)) {
      return false;
    }
    values.add(value);
    showsOwnValues =
        values.size() == MAX_SIZE || (values.size() == 2 && areAlike.test(values.get(0), value));
    return !showsOwnValues;
  }

  boolean showsOwnValues() {
    return showsOwnValues;
  }
}

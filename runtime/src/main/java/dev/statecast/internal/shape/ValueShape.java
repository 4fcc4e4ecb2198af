package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Copies values of one Java type into a stored value and back. What cannot be copied is an {@link
 * IllegalArgumentException}, to which the caller adds the class and the property.
 */
abstract class ValueShape<T> implements Shape<T> {
  static <T> ValueShape<T> of(Shape<T> shape) {
    return (ValueShape<T>) shape;
  }

  /** Makes the stored value equal to this one, and stamps what differed. */
  abstract void capture(@Nullable T value, Rows rows, int row, Field field, Context context);

  /** As {@link #capture}, for a part of a value, which is then immutable only if this one is. */
  @SuppressWarnings("unchecked") // The processor pairs each shape with its type.
  final void capturePart(@Nullable Object value, Rows rows, int row, Field field, Context context) {
    if (!isImmutable()) {
      context.mutableValues++;
    }
    capture((T) value, rows, row, field, context);
  }

  /** Whether one object always gives the same copy, provided that each of its parts does. */
  boolean isImmutable() {
    return false;
  }

  /**
   * Builds the Java value.
   *
   * @param current what the Java field holds now
   * @param inPlace whether {@code current} is to be overwritten even if this shape did not build it
   */
  abstract @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context);

  /** What stands for null in a final field: the emptied target, or else a new empty value. */
  @Nullable T empty(T target, Field field, Context context) {
    return null;
  }

  /** What its values are instances of, by which a union tells its cases apart. */
  Class<?> valueClass() {
    return Object.class;
  }
}

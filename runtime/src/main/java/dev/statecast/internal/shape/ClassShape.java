package dev.statecast.internal.shape;

import dev.statecast.internal.value.ClassCodec;
import dev.statecast.internal.value.ClassNumbers;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** One of the schema's classes within a bound. No class is ever loaded by a name from outside. */
public final class ClassShape extends ValueShape<Class<?>> {
  private final Class<?> bound;

  public ClassShape(Class<?> bound) {
    this.bound = bound;
  }

  /** The number under which a field stores a class, or an exception if it has none. */
  private int requireNumber(@Nullable Class<?> value, Field field) {
    if (value == null) {
      return 0;
    }
    int number = classesOf(field).numberOf(value);
    // The parent that a class travels as may be outside the bound.
    requireClass(number, field);
    return number;
  }

  private @Nullable Class<?> requireClass(int number, Field field) {
    Class<?> type = number == 0 ? null : classesOf(field).classOf(number);
    if (number != 0 && (type == null || !bound.isAssignableFrom(type))) {
      throw new IllegalArgumentException(
          (type == null ? "class number " + number : type.getName())
              + " is not one of the schema's subtypes of "
              + bound.getName());
    }
    return type;
  }

  @Override
  void capture(@Nullable Class<?> value, Rows rows, int row, Field field, Context context) {
    rows.setBits(row, field, requireNumber(value, field), context);
  }

  @Override
  @Nullable Class<?> restore(
      Rows rows,
      int row,
      Field field,
      @Nullable Class<?> current,
      boolean inPlace,
      Context context) {
    return requireClass((int) rows.bits(row, field), field);
  }

  private static ClassNumbers classesOf(Field field) {
    return ((ClassCodec) field.codec).classes.get();
  }
}

package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** A declared type that is an unmarked subclass of a struct, and is stored as that struct is. */
public final class SubclassShape<T> extends ValueShape<T> {
  private final Class<? super T> type;
  private final ValueShape<Object> family;

  @SuppressWarnings("unchecked") // It is only given values of T.
  public SubclassShape(Class<? super T> type, Shape<? super T> family) {
    this.type = type;
    this.family = ValueShape.of((Shape<Object>) family);
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    family.capture(value, rows, row, field, context);
  }

  @Override
  @SuppressWarnings("unchecked") // Only T's own type arguments go unchecked.
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    Object value = family.restore(rows, row, field, current, inPlace, context);
    if (value != null && !type.isInstance(value)) {
      context.unknown.accept("a " + value.getClass().getName() + " in " + field.path);
      return null;
    }
    return (T) value;
  }

  @Override
  @Nullable T empty(T target, Field field, Context context) {
    family.empty(target, field, context);
    return target;
  }
}

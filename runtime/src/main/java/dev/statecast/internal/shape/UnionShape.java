package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sealed type. Its cases are the fields of one row, of which one is set. */
public final class UnionShape<T> extends CompositeShape<T, Rows> {
  private final List<ValueShape<T>> cases = new ArrayList<>();
  private final Class<?>[] classes;

  @SuppressWarnings("unchecked") // A case is only ever given values of its own class.
  public UnionShape(List<Shape<? extends T>> shapes) {
    shapes.forEach(shape -> cases.add(ValueShape.of((Shape<T>) shape)));
    classes = cases.stream().map(ValueShape::valueClass).toArray(Class<?>[]::new);
  }

  @Override
  boolean isImmutable() {
    return true;
  }

  @Override
  void copy(T value, Rows stored, Context context) {
    int chosen = caseOf(value);
    if (chosen < 0) {
      String held = value.getClass().getName();
      throw new IllegalArgumentException(
          held + " is not a case of " + stored.layout.name + "; rebuild the project");
    }
    cases.get(chosen).capturePart(value, stored, 0, stored.layout.fields[chosen], context);
    for (Field other : stored.layout.fields) {
      if (other.index != chosen && stored.stamp(0, other) != 0) {
        context.undo.value(stored, 0, other);
        stored.unset(0, other);
      }
    }
  }

  @Override
  @Nullable T build(Rows stored, @Nullable T reuse, Context context) {
    for (Field field : stored.layout.fields) {
      if (stored.object(0, field) != null) {
        ValueShape<T> shape = cases.get(field.index);
        T current = shape.valueClass().isInstance(reuse) ? reuse : null;
        return shape.restore(stored, 0, field, current, false, context);
      }
    }
    return null;
  }

  /** The index of the case that is the value's class or its nearest superclass, or -1. */
  int caseOf(Object value) {
    int nearest = -1;
    for (int i = 0; i < classes.length; i++) {
      Class<?> type = classes[i];
      if (type == value.getClass()) {
        return i;
      } else if (type.isInstance(value)
          && (nearest < 0 || classes[nearest].isAssignableFrom(type))) {
        nearest = i;
      }
    }
    return nearest;
  }
}

package dev.statecast.internal.shape;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.construct.ReflectedField;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a final field its value: in place where that is safe, and else by reflection. */
final class FinalValues {
  private FinalValues() {}

  /** For a value that can be filled in place, unless it is shared, null or of another length. */
  static <T> void update(
      ValueShape<T> shape,
      Rows rows,
      int row,
      Field field,
      @Nullable T current,
      Object owner,
      ReflectedField place,
      Context context) {
    T value;
    if (isNullForAll(rows, row, field, context) && owner != context.keepsFinalsOf) {
      value = null;
    } else if (current != null && place.isKnownToBeOwn(owner, context.spares)) {
      value = fill(shape, rows, row, field, current, context);
    } else {
      // This fills only an object that was built here, as a constructor's argument is.
      value = shape.restore(rows, row, field, current, false, context);
      if (value != current
          && current != null
          && !mayStartShared(shape, rows, field, owner, place, context)) {
        value = fill(shape, rows, row, field, current, context);
      }
    }
    if (value != current) {
      place.set(owner, value);
    }
  }

  @SuppressWarnings("unchecked") // They are values of this field.
  private static <T> boolean mayStartShared(
      ValueShape<T> shape,
      Rows like,
      Field field,
      Object owner,
      ReflectedField place,
      Context context) {
    return place.mayStartShared(
        owner,
        context.spares,
        (one, other) -> isSame(shape, like, field, (T) one, (T) other, context));
  }

  /**
   * A null that only hides a value from this world leaves an empty object, which the game may use.
   */
  private static boolean isNullForAll(Rows rows, int row, Field field, Context context) {
    return field.words == 0
        && rows.object(row, field) == null
        && rows.stamp(row, field) != 0
        && field.condition == Condition.ALWAYS
        && !context.isEmptying;
  }

  private static <T> @Nullable T fill(
      ValueShape<T> shape, Rows rows, int row, Field field, T current, Context context) {
    try {
      T value = shape.restore(rows, row, field, current, true, context);
      if (value == null) {
        empty(shape, current, field, context);
        return current;
      }
      return value == current || !isSame(shape, rows, field, current, value, context)
          ? value
          : current;
    } catch (UnsupportedOperationException unmodifiable) {
      T value = shape.restore(rows, row, field, null, false, context);
      return isSame(shape, rows, field, current, value, context) ? current : value;
    }
  }

  private static <T> void empty(ValueShape<T> shape, T current, Field field, Context context) {
    boolean wasEmptying = context.isEmptying;
    context.isEmptying = true;
    try {
      shape.empty(current, field, context);
    } finally {
      context.isEmptying = wasEmptying;
    }
  }

  /** For any other value. The constructor has usually set it already. */
  @SuppressWarnings("unchecked") // The shape has built the value.
  static <T> void replace(
      ValueShape<T> shape,
      Rows rows,
      int row,
      Field field,
      @Nullable T current,
      Object owner,
      ReflectedField place,
      Context context) {
    Object value =
        field.words > 0
            ? RowCursor.valueOf(shape, rows, row, field, context)
            : shape.restore(rows, row, field, current, false, context);
    if (field.words > 0
        ? Objects.equals(value, current)
        : value == current || isSame(shape, rows, field, current, (T) value, context)) {
      return;
    } else if (owner != context.keepsFinalsOf) {
      place.set(owner, value);
    } else if (value != null && field.member.attributes().get(Attributes.PRECISION) == null) {
      // An honest client has only lost sight of an actor, or has a rounded value.
      throw new IllegalArgumentException("it is final, and the client has changed it");
    }
  }

  /** By all that travels, since the game's own equals may look at less. */
  private static <T> boolean isSame(
      ValueShape<T> shape,
      Rows like,
      Field field,
      @Nullable T one,
      @Nullable T other,
      Context context) {
    if (one == null || other == null || shape instanceof ReferenceShape) {
      return one == other;
    }
    Rows copies = new Rows(like.layout, 2);
    Context byObject = context.fork(new ObjectHandles());
    try {
      shape.capture(one, copies, 0, field, byObject);
      shape.capture(other, copies, 1, field, byObject);
    } catch (IllegalArgumentException cannotTravel) {
      return false;
    }
    return copies.sameValue(0, field, copies, 1);
  }
}

package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** A reference: the actor if it is here and of the field's type, else null. */
public final class ReferenceShape<T> extends ValueShape<T> {
  private final Class<? super T> type;

  public ReferenceShape(Class<? super T> type) {
    this.type = type;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    if (value == null) {
      rows.setObject(row, field, null, context);
    } else if (!(rows.object(row, field) instanceof Handle handle && handle.actor == value)) {
      rows.setObject(row, field, context.handles.ofActor(value), context);
    }
    if (rows.object(row, field) == null) {
      context.nullReferences++;
      if (value != null) {
        context.lostReferences++;
        context.onLost.accept(value);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Only T's own type arguments go unchecked.
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    if (!(rows.object(row, field) instanceof Handle handle)) {
      context.nullReferences++;
      return null;
    }
    Object actor = context.handles.resolve(handle);
    if (type.isInstance(actor)) {
      return (T) actor;
    }
    context.nullReferences++;
    context.handles.unresolved(field, handle);
    return null;
  }
}

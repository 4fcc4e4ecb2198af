package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.util.SeenElements;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ListCopier;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of objects. */
public final class ArrayShape<E> extends CompositeShape<E[], ListValue> {
  private final Class<? super E> component;
  private final ValueShape<E> element;
  private final ListCopier copier;

  public ArrayShape(Class<? super E> component, Shape<E> element) {
    this.component = component;
    this.element = ValueShape.of(element);
    copier = new ListCopier(this.element::capturePart);
  }

  @Override
  void copy(E[] array, ListValue stored, Context context) {
    checkSize(array.length, context);
    copier.copy(array, array.length, stored, context);
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The game's own array may hold null.
  E[] build(ListValue stored, E @Nullable [] reuse, Context context) {
    E[] array = reuse == null ? (E[]) Array.newInstance(component, stored.size()) : reuse;
    if (array.length != stored.size()) {
      array = Arrays.copyOf(array, stored.size());
    }
    context.steps += array.length;
    int size = 0;
    for (int slot = 0; slot < array.length; slot++) {
      int nullsBefore = context.nullReferences;
      E old = reuse == null ? null : (E) stored.elementToReuse(slot, array[slot]);
      array[size] = element.restore(stored, slot, stored.element, old, false, context);
      stored.noteBuilt(slot, array[size]);
      // An array that is filled in place may be final, and must keep its length.
      size += reuse == null && AbsentActors.omits(array[size], nullsBefore, context) ? 0 : 1;
    }
    stored.hasShifted = false;
    return size == array.length ? array : Arrays.copyOf(array, size);
  }

  @Override
  @Nullable Object see(E[] value, @Nullable Object old, Rows rows, int row, Field field) {
    return SeenElements.of(value, old);
  }

  @Override
  boolean isAsSeen(E[] value, Object seen) {
    return ((SeenElements) seen).areIn(value);
  }

  @Override
  E[] empty(E[] target, Field field, Context context) {
    Arrays.fill(target, null);
    return target;
  }
}

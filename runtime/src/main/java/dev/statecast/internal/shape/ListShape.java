package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ListCopier;
import dev.statecast.internal.value.ListValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.RandomAccess;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list, a queue or another collection in which the position counts. */
public final class ListShape<E, C extends Collection<E>> extends CollectionShape<C, E, ListValue> {
  private final ListCopier copier;

  public ListShape(Class<?> declared, Supplier<C> factory, Shape<E> element) {
    super(declared, factory, ValueShape.of(element));
    copier = new ListCopier(key::capturePart);
  }

  @Override
  void copy(C collection, ListValue stored, Context context) {
    int size = collection.size();
    checkSize(size, context);
    // Asking one class for several interfaces in turn is slow.
    if (collection instanceof ArrayList
        || (collection instanceof RandomAccess && collection instanceof List)) {
      copier.copy(collection, size, stored, context);
    } else {
      @Nullable Object[] elements = context.spareArrays.take(size);
      copier.copy(elements, readInto(elements, collection, size), stored, context);
      context.spareArrays.give(elements, size);
    }
  }

  /** Returns how many were read. Another thread may have taken some from a concurrent queue. */
  private static int readInto(@Nullable Object[] elements, Collection<?> collection, int size) {
    // An iterator would be garbage.
    if (collection.getClass() == ArrayDeque.class || collection.getClass() == LinkedList.class) {
      return Math.min(size, collection.toArray(elements).length);
    }
    int count = 0;
    for (Iterator<?> each = collection.iterator(); count < size && each.hasNext(); ) {
      elements[count++] = each.next();
    }
    return count;
  }

  @Override
  C build(ListValue stored, @Nullable C reuse, Context context) {
    C collection = orNew(reuse);
    context.steps += stored.size();
    // Each write to a CopyOnWriteArrayList copies all of it.
    if (collection instanceof List<E> list
        && collection instanceof RandomAccess
        && !(collection instanceof CopyOnWriteArrayList)) {
      fill(list, stored, context);
    } else {
      List<E> elements = new ArrayList<>(collection);
      fill(elements, stored, context);
      if (!(collection instanceof List) && collection instanceof Queue) {
        // A queue cannot hold the null of a reference whose target is out of sight.
        elements.removeIf(Objects::isNull);
        checkSortable(collection, elements.isEmpty() ? null : elements.get(0));
      }
      collection.clear();
      collection.addAll(elements);
    }
    return collection;
  }

  @Override
  C empty(C target, Field field, Context context) {
    target.clear();
    return target;
  }

  private void fill(List<E> list, ListValue stored, Context context) {
    boolean isNew = list.isEmpty();
    int size = 0;
    for (int slot = 0; slot < stored.size(); slot++) {
      E old = isNew ? null : reusable(list, slot, stored);
      int nullsBefore = context.nullReferences;
      E value = key.restore(stored, slot, stored.element, old, false, context);
      stored.noteBuilt(slot, value);
      if (AbsentActors.omits(value, nullsBefore, context)) {
        continue;
      } else if (size == list.size()) {
        list.add(value);
      } else if (value != list.get(size)) {
        list.set(size, value);
      }
      size++;
    }
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
    stored.hasShifted = false;
  }

  @SuppressWarnings("unchecked") // This shape has built it.
  private @Nullable E reusable(List<E> list, int slot, ListValue stored) {
    return (E) stored.elementToReuse(slot, slot < list.size() ? list.get(slot) : null);
  }
}

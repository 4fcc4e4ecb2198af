package dev.statecast.internal.shape;

import dev.statecast.internal.util.SeenElements;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What lists, sets and maps share: the choice of the Java class to fill. */
abstract class CollectionShape<T, K, C extends Composite> extends CompositeShape<T, C> {
  /** The shape of a map's keys, or of any other collection's elements. */
  final ValueShape<K> key;

  private final Class<?> declared;
  private final Supplier<T> factory;

  CollectionShape(Class<?> declared, Supplier<T> factory, ValueShape<K> key) {
    this.declared = declared;
    this.factory = factory;
    this.key = key;
  }

  final T orNew(@Nullable T reuse) {
    return reuse != null ? reuse : factory.get();
  }

  @Override
  final @Nullable Object see(T value, @Nullable Object old, Rows rows, int row, Field field) {
    return SeenElements.of(value, old);
  }

  @Override
  final boolean isAsSeen(T value, Object seen) {
    return ((SeenElements) seen).areIn(value);
  }

  @Override
  final byte kindOf(T collection) {
    return CollectionKinds.of(collection);
  }

  /** It is of the stored kind if there is one, or else of the kind that the field holds. */
  @Override
  @SuppressWarnings("unchecked") // It is empty, and of the declared class.
  final @Nullable T buildNew(@Nullable T current, C stored, Field field, Context context) {
    Object empty = stored.kind == 0 ? null : CollectionKinds.create(stored.kind, current, key);
    if (empty == null || !declared.isInstance(empty)) {
      return build(
          stored,
          current != null ? CollectionClasses.emptyLike(current) : sortedLike(stored),
          context);
    }
    try {
      return build(stored, (T) empty, context);
    } catch (RuntimeException refusal) {
      // Its elements may have ceased to be comparable, or have become null.
      stored.kind = 0;
      T built = buildNew(current, stored, field, context);
      String refuser = empty.getClass().getName();
      context.unknown.accept(
          "the class of " + field.path + ": a " + refuser + " refuses its elements");
      return built;
    }
  }

  /** For a copy that has no field to take the comparator from, such as a previous value. */
  @SuppressWarnings("unchecked") // It is of the factory's class.
  private @Nullable T sortedLike(C stored) {
    return stored.order == null
        ? null
        : (T)
            CollectionClasses.create(
                CollectionClasses.numberOf(factory.get().getClass()), stored.order, null);
  }

  /** Throws if the collection could not place this element or key. */
  static void checkSortable(Object collection, @Nullable Object element) {
    if (element != null
        && !(element instanceof Comparable)
        && CollectionKinds.hasNaturalOrder(collection)) {
      throw new IllegalArgumentException(
          "a "
              + element.getClass().getName()
              + " is not Comparable, and a comparator does not travel:"
              + " let the field's initializer or its class's constructor make the collection with one");
    }
  }
}

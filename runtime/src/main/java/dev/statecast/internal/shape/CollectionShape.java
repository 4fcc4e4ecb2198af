package dev.statecast.internal.shape;

import dev.statecast.internal.value.Composite;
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
  final @Nullable T standIn(T current) {
    return CollectionClasses.emptyLike(current);
  }

  @Override
  final byte kindOf(T collection) {
    return CollectionKinds.of(collection);
  }

  @Override
  @SuppressWarnings("unchecked") // It is empty, and of the declared class.
  final @Nullable T ofKind(int kind, @Nullable T current) {
    Object made = CollectionKinds.create(kind, current, key);
    return declared.isInstance(made) ? (T) made : null;
  }
}

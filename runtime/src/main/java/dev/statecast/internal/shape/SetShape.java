package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.MapEntry;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A set. */
public final class SetShape<E, S extends Set<E>> extends KeyedShape<S, E, Void> {
  public SetShape(Class<?> declared, Supplier<S> factory, Shape<E> element) {
    super(declared, factory, element, null);
  }

  @Override
  int size(S set) {
    return set.size();
  }

  @Override
  void forEach(S set, KeyCopier<S, E, Void> copier) {
    set.forEach(copier);
  }

  @Override
  void clear(S set) {
    set.clear();
  }

  @Override
  void put(S set, @Nullable E element, MapEntry entry, Context context) {
    set.add(element);
  }
}

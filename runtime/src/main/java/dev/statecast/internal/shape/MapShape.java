package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.MapEntry;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map. */
public final class MapShape<K, V, M extends Map<K, V>> extends KeyedShape<M, K, V> {
  public MapShape(Class<?> declared, Supplier<M> factory, Shape<K> key, Shape<V> value) {
    super(declared, factory, key, value);
  }

  @Override
  int size(M map) {
    return map.size();
  }

  @Override
  void forEach(M map, KeyCopier<M, K, V> copier) {
    map.forEach(copier);
  }

  @Override
  void clear(M map) {
    map.clear();
  }

  @Override
  void put(M map, @Nullable K key, MapEntry entry, Context context) {
    int nullsBefore = context.nullReferences;
    V value = restoreValue(entry, context);
    // These cannot hold the null of a reference whose target is out of sight.
    if ((value == null && (map instanceof ConcurrentMap || map instanceof Hashtable))
        || AbsentActors.omits(value, nullsBefore, context)) {
      map.remove(key);
    } else {
      map.put(key, value);
    }
  }
}

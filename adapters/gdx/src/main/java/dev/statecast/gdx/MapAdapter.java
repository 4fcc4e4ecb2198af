package dev.statecast.gdx;

import dev.statecast.annotations.Adapter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends one of libGDX's maps through a view, which is kept while the field holds that map. */
abstract class MapAdapter<T, K, V> implements Adapter<T, Map<K, V>> {
  abstract MapView<K, V> view(T map);

  @Override
  public Map<K, V> toWire(T value, @Nullable Map<K, V> reuse) {
    return reuse instanceof MapView<K, V> view && view.shows(value) ? view : view(value);
  }
}

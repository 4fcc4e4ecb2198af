package dev.statecast.gdx;

import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.OrderedMap;
import java.util.AbstractMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One of libGDX's maps, which the runtime reads by {@link #forEach} with no garbage. It never asks
 * the map for an iterator, since that would reset one that the game may be using.
 */
abstract class MapView<K, V> extends AbstractMap<K, V> {
  private final Object source;

  MapView(Object source) {
    this.source = source;
  }

  /** Whether what an adapter is offered for reuse is a view of this very map. */
  static boolean shows(@Nullable Map<?, ?> reuse, Object map) {
    return reuse instanceof MapView<?, ?> view && view.source == map;
  }

  @Override
  public abstract int size();

  @Override
  public abstract void forEach(BiConsumer<? super K, ? super V> action);

  @Override
  public abstract void clear();

  /** A copy, for the rare reader that needs one. */
  @Override
  public final Set<Entry<K, V>> entrySet() {
    Map<K, V> copy = new LinkedHashMap<>();
    forEach(copy::put);
    return copy.entrySet();
  }

  /** A copy too. The runtime asks it whether the order counts. */
  @Override
  public final Set<K> keySet() {
    Set<K> keys = isOrdered() ? new LinkedHashSet<>() : new HashSet<>();
    forEach((key, value) -> keys.add(key));
    return keys;
  }

  private boolean isOrdered() {
    return source instanceof OrderedMap || source instanceof ArrayMap;
  }
}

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
import java.util.function.IntSupplier;

/**
 * One of libGDX's maps, which the runtime reads by {@link #forEach} with no garbage. It never asks
 * the map for an iterator, since that would reset one that the game may be using.
 */
final class MapView<K, V> extends AbstractMap<K, V> {
  /** Shows each entry to an action. */
  interface Walk<K, V> {
    void run(Boxes boxes, BiConsumer<? super K, ? super V> action);
  }

  private final Object source;
  private final IntSupplier size;
  private final Runnable clear;
  private final Walk<K, V> walk;
  private final Boxes boxes = new Boxes();

  MapView(Object source, IntSupplier size, Runnable clear, Walk<K, V> walk) {
    this.source = source;
    this.size = size;
    this.clear = clear;
    this.walk = walk;
  }

  boolean shows(Object map) {
    return source == map;
  }

  @Override
  public int size() {
    return size.getAsInt();
  }

  @Override
  public void forEach(BiConsumer<? super K, ? super V> action) {
    boxes.restart();
    walk.run(boxes, action);
  }

  @Override
  public void clear() {
    clear.run();
  }

  /** A copy, for the rare reader that needs one. */
  @Override
  public Set<Entry<K, V>> entrySet() {
    Map<K, V> copy = new LinkedHashMap<>();
    forEach(copy::put);
    return copy.entrySet();
  }

  /** A copy too. The runtime asks it whether the order counts. */
  @Override
  public Set<K> keySet() {
    Set<K> keys = isOrdered() ? new LinkedHashSet<>() : new HashSet<>();
    forEach((key, value) -> keys.add(key));
    return keys;
  }

  private boolean isOrdered() {
    return source instanceof OrderedMap || source instanceof ArrayMap;
  }
}

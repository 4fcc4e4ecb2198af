package dev.statecast.gdx;

import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import dev.statecast.annotations.Adapter;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's maps from objects to objects. */
public final class ObjectMaps {
  private ObjectMaps() {}

  /**
   * For {@link ObjectMap}. Where no initializer gives the class, it is one that keeps the order.
   */
  public static final class OfObjectMap<K, V> extends MapAdapter<ObjectMap<K, V>, K, V> {
    @Override
    MapView<K, V> view(ObjectMap<K, V> map) {
      return viewOf(map);
    }

    @Override
    public ObjectMap<K, V> fromWire(Map<K, V> wire, @Nullable ObjectMap<K, V> reuse) {
      return fill(reuse != null ? reuse : new OrderedMap<>(), wire);
    }

    @Override
    public ObjectMap<K, V> emptyLike(ObjectMap<K, V> initial) {
      if (initial instanceof IdentityMap) {
        return new IdentityMap<>();
      }
      return initial instanceof OrderedMap ? new OrderedMap<>() : new ObjectMap<>();
    }
  }

  /** For {@link OrderedMap}. */
  public static final class OfOrderedMap<K, V> extends MapAdapter<OrderedMap<K, V>, K, V> {
    @Override
    MapView<K, V> view(OrderedMap<K, V> map) {
      return viewOf(map);
    }

    @Override
    public OrderedMap<K, V> fromWire(Map<K, V> wire, @Nullable OrderedMap<K, V> reuse) {
      return fill(reuse != null ? reuse : new OrderedMap<>(), wire);
    }
  }

  /** For {@link IdentityMap}, whose keys may equal each other. */
  public static final class OfIdentityMap<K, V>
      implements Adapter<IdentityMap<K, V>, IdentityHashMap<K, V>> {
    @Override
    public IdentityHashMap<K, V> toWire(
        IdentityMap<K, V> value, @Nullable IdentityHashMap<K, V> reuse) {
      IdentityCopy<K, V> copy =
          reuse instanceof IdentityCopy<K, V> kept ? kept : new IdentityCopy<>();
      copy.take(value);
      return copy;
    }

    @Override
    public IdentityMap<K, V> fromWire(
        IdentityHashMap<K, V> wire, @Nullable IdentityMap<K, V> reuse) {
      IdentityMap<K, V> map = reuse != null ? reuse : new IdentityMap<>();
      map.clear();
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link ArrayMap}. */
  public static final class OfArrayMap<K, V> extends MapAdapter<ArrayMap<K, V>, K, V> {
    @Override
    MapView<K, V> view(ArrayMap<K, V> map) {
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (int i = 0; i < map.size; i++) {
              action.accept(map.keys[i], map.values[i]);
            }
          });
    }

    @Override
    public ArrayMap<K, V> fromWire(Map<K, V> wire, @Nullable ArrayMap<K, V> reuse) {
      ArrayMap<K, V> map = reuse != null ? reuse : new ArrayMap<>();
      map.clear();
      map.ensureCapacity(wire.size());
      // Its own put would search all earlier keys.
      wire.forEach(
          (key, each) -> {
            map.keys[map.size] = key;
            map.values[map.size++] = each;
          });
      return map;
    }

    @Override
    public ArrayMap<K, V> emptyLike(ArrayMap<K, V> initial) {
      ArrayMap<K, V> map = new ArrayMap<>(initial.ordered, 0);
      map.keys = Arrays.copyOf(initial.keys, 0);
      map.values = Arrays.copyOf(initial.values, 0);
      return map;
    }
  }

  private static final class IdentityCopy<K, V> extends IdentityHashMap<K, V> {
    private static final long serialVersionUID = 1;

    private final transient BiConsumer<K, V> putter = this::put;
    private transient @Nullable MapView<K, V> view;

    void take(IdentityMap<K, V> map) {
      clear();
      view = view != null && view.shows(map) ? view : viewOf(map);
      view.forEach(putter);
    }
  }

  private static <K, V> MapView<K, V> viewOf(ObjectMap<K, V> map) {
    ObjectMap.Entries<K, V> entries =
        map instanceof OrderedMap<K, V> ordered
            ? new OrderedMap.OrderedMapEntries<>(ordered)
            : new ObjectMap.Entries<>(map);
    return new MapView<>(
        map,
        () -> map.size,
        map::clear,
        (boxes, action) -> {
          for (entries.reset(); entries.hasNext; ) {
            ObjectMap.Entry<K, V> entry = entries.next();
            action.accept(entry.key, entry.value);
          }
        });
  }

  private static <K, V, M extends ObjectMap<K, V>> M fill(M map, Map<K, V> wire) {
    Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
    return map;
  }
}

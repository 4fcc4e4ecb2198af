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
  public static final class OfObjectMap<K, V> implements Adapter<ObjectMap<K, V>, Map<K, V>> {
    @Override
    public Map<K, V> toWire(ObjectMap<K, V> value, @Nullable Map<K, V> reuse) {
      return view(value, reuse);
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
  public static final class OfOrderedMap<K, V> implements Adapter<OrderedMap<K, V>, Map<K, V>> {
    @Override
    public Map<K, V> toWire(OrderedMap<K, V> value, @Nullable Map<K, V> reuse) {
      return view(value, reuse);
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
  public static final class OfArrayMap<K, V> implements Adapter<ArrayMap<K, V>, Map<K, V>> {
    @Override
    public Map<K, V> toWire(ArrayMap<K, V> value, @Nullable Map<K, V> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {

        @Override
        public void forEach(BiConsumer<? super K, ? super V> action) {
          for (int i = 0; i < value.size; i++) {
            action.accept(value.keys[i], value.values[i]);
          }
        }

        @Override
        public int size() {
          return value.size;
        }

        @Override
        public void clear() {
          value.clear();
        }
      };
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
    private transient @Nullable Map<K, V> view;

    void take(IdentityMap<K, V> map) {
      clear();
      view = view(map, view);
      view.forEach(putter);
    }
  }

  private static <K, V> Map<K, V> view(ObjectMap<K, V> value, @Nullable Map<K, V> reuse) {
    if (reuse != null && MapView.shows(reuse, value)) {
      return reuse;
    }
    return new MapView<>(value) {
      private final ObjectMap.Entries<K, V> entries =
          value instanceof OrderedMap<K, V> ordered
              ? new OrderedMap.OrderedMapEntries<>(ordered)
              : new ObjectMap.Entries<>(value);

      @Override
      public void forEach(BiConsumer<? super K, ? super V> action) {
        for (entries.reset(); entries.hasNext; ) {
          ObjectMap.Entry<K, V> entry = entries.next();
          action.accept(entry.key, entry.value);
        }
      }

      @Override
      public int size() {
        return value.size;
      }

      @Override
      public void clear() {
        value.clear();
      }
    };
  }

  private static <K, V, M extends ObjectMap<K, V>> M fill(M map, Map<K, V> wire) {
    map.clear(Tables.roomFor(wire.keySet()));
    map.ensureCapacity(wire.size());
    wire.forEach(map::put);
    return map;
  }
}

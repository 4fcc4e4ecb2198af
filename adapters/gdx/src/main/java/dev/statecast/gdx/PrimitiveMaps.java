package dev.statecast.gdx;

import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's maps from or to primitives. The maps share no supertype. */
public final class PrimitiveMaps {
  private PrimitiveMaps() {}

  /** For {@link IntMap}. */
  public static final class OfIntMap<V> extends MapAdapter<IntMap<V>, Integer, V> {
    @Override
    MapView<Integer, V> view(IntMap<V> map) {
      IntMap.Entries<V> entries = new IntMap.Entries<>(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              IntMap.Entry<V> entry = entries.next();
              action.accept(boxes.of(entry.key), entry.value);
            }
          });
    }

    @Override
    public IntMap<V> fromWire(Map<Integer, V> wire, @Nullable IntMap<V> reuse) {
      IntMap<V> map = reuse != null ? reuse : new IntMap<>();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link LongMap}. */
  public static final class OfLongMap<V> extends MapAdapter<LongMap<V>, Long, V> {
    @Override
    MapView<Long, V> view(LongMap<V> map) {
      LongMap.Entries<V> entries = new LongMap.Entries<>(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              LongMap.Entry<V> entry = entries.next();
              action.accept(boxes.of(entry.key), entry.value);
            }
          });
    }

    @Override
    public LongMap<V> fromWire(Map<Long, V> wire, @Nullable LongMap<V> reuse) {
      LongMap<V> map = reuse != null ? reuse : new LongMap<>();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link IntIntMap}. */
  public static final class OfIntIntMap extends MapAdapter<IntIntMap, Integer, Integer> {
    @Override
    MapView<Integer, Integer> view(IntIntMap map) {
      IntIntMap.Entries entries = new IntIntMap.Entries(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              IntIntMap.Entry entry = entries.next();
              action.accept(boxes.of(entry.key), boxes.of(entry.value));
            }
          });
    }

    @Override
    public IntIntMap fromWire(Map<Integer, Integer> wire, @Nullable IntIntMap reuse) {
      IntIntMap map = reuse != null ? reuse : new IntIntMap();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link IntFloatMap}. */
  public static final class OfIntFloatMap extends MapAdapter<IntFloatMap, Integer, Float> {
    @Override
    MapView<Integer, Float> view(IntFloatMap map) {
      IntFloatMap.Entries entries = new IntFloatMap.Entries(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              IntFloatMap.Entry entry = entries.next();
              action.accept(boxes.of(entry.key), boxes.of(entry.value));
            }
          });
    }

    @Override
    public IntFloatMap fromWire(Map<Integer, Float> wire, @Nullable IntFloatMap reuse) {
      IntFloatMap map = reuse != null ? reuse : new IntFloatMap();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link ObjectIntMap}. */
  public static final class OfObjectIntMap<K> extends MapAdapter<ObjectIntMap<K>, K, Integer> {
    @Override
    MapView<K, Integer> view(ObjectIntMap<K> map) {
      ObjectIntMap.Entries<K> entries = new ObjectIntMap.Entries<>(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              ObjectIntMap.Entry<K> entry = entries.next();
              action.accept(entry.key, boxes.of(entry.value));
            }
          });
    }

    @Override
    public ObjectIntMap<K> fromWire(Map<K, Integer> wire, @Nullable ObjectIntMap<K> reuse) {
      ObjectIntMap<K> map = reuse != null ? reuse : new ObjectIntMap<>();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link ObjectLongMap}. */
  public static final class OfObjectLongMap<K> extends MapAdapter<ObjectLongMap<K>, K, Long> {
    @Override
    MapView<K, Long> view(ObjectLongMap<K> map) {
      ObjectLongMap.Entries<K> entries = new ObjectLongMap.Entries<>(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              ObjectLongMap.Entry<K> entry = entries.next();
              action.accept(entry.key, boxes.of(entry.value));
            }
          });
    }

    @Override
    public ObjectLongMap<K> fromWire(Map<K, Long> wire, @Nullable ObjectLongMap<K> reuse) {
      ObjectLongMap<K> map = reuse != null ? reuse : new ObjectLongMap<>();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }

  /** For {@link ObjectFloatMap}. */
  public static final class OfObjectFloatMap<K> extends MapAdapter<ObjectFloatMap<K>, K, Float> {
    @Override
    MapView<K, Float> view(ObjectFloatMap<K> map) {
      ObjectFloatMap.Entries<K> entries = new ObjectFloatMap.Entries<>(map);
      return new MapView<>(
          map,
          () -> map.size,
          map::clear,
          (boxes, action) -> {
            for (entries.reset(); entries.hasNext; ) {
              ObjectFloatMap.Entry<K> entry = entries.next();
              action.accept(entry.key, boxes.of(entry.value));
            }
          });
    }

    @Override
    public ObjectFloatMap<K> fromWire(Map<K, Float> wire, @Nullable ObjectFloatMap<K> reuse) {
      ObjectFloatMap<K> map = reuse != null ? reuse : new ObjectFloatMap<>();
      Tables.refill(wire, map::clear, map::ensureCapacity, map::put);
      return map;
    }
  }
}

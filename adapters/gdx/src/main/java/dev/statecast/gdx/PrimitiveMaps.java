package dev.statecast.gdx;

import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import dev.statecast.annotations.Adapter;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's maps from or to primitives. */
public final class PrimitiveMaps {
  private PrimitiveMaps() {}

  /** For {@link IntMap}. */
  public static final class OfIntMap<V> implements Adapter<IntMap<V>, Map<Integer, V>> {
    @Override
    public Map<Integer, V> toWire(IntMap<V> value, @Nullable Map<Integer, V> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final IntMap.Entries<V> entries = new IntMap.Entries<>(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super Integer, ? super V> action) {
          boxes.restart(value.size);
          for (entries.reset(); entries.hasNext; ) {
            IntMap.Entry<V> entry = entries.next();
            action.accept(boxes.of(entry.key), entry.value);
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
    public IntMap<V> fromWire(Map<Integer, V> wire, @Nullable IntMap<V> reuse) {
      IntMap<V> map = reuse != null ? reuse : new IntMap<>();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link LongMap}. */
  public static final class OfLongMap<V> implements Adapter<LongMap<V>, Map<Long, V>> {
    @Override
    public Map<Long, V> toWire(LongMap<V> value, @Nullable Map<Long, V> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final LongMap.Entries<V> entries = new LongMap.Entries<>(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super Long, ? super V> action) {
          boxes.restart(value.size);
          for (entries.reset(); entries.hasNext; ) {
            LongMap.Entry<V> entry = entries.next();
            action.accept(boxes.of(entry.key), entry.value);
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
    public LongMap<V> fromWire(Map<Long, V> wire, @Nullable LongMap<V> reuse) {
      LongMap<V> map = reuse != null ? reuse : new LongMap<>();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link IntIntMap}. */
  public static final class OfIntIntMap implements Adapter<IntIntMap, Map<Integer, Integer>> {
    @Override
    public Map<Integer, Integer> toWire(IntIntMap value, @Nullable Map<Integer, Integer> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final IntIntMap.Entries entries = new IntIntMap.Entries(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super Integer, ? super Integer> action) {
          boxes.restart(2 * value.size);
          for (entries.reset(); entries.hasNext; ) {
            IntIntMap.Entry entry = entries.next();
            action.accept(boxes.of(entry.key), boxes.of(entry.value));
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
    public IntIntMap fromWire(Map<Integer, Integer> wire, @Nullable IntIntMap reuse) {
      IntIntMap map = reuse != null ? reuse : new IntIntMap();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link IntFloatMap}. */
  public static final class OfIntFloatMap implements Adapter<IntFloatMap, Map<Integer, Float>> {
    @Override
    public Map<Integer, Float> toWire(IntFloatMap value, @Nullable Map<Integer, Float> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final IntFloatMap.Entries entries = new IntFloatMap.Entries(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super Integer, ? super Float> action) {
          boxes.restart(2 * value.size);
          for (entries.reset(); entries.hasNext; ) {
            IntFloatMap.Entry entry = entries.next();
            action.accept(boxes.of(entry.key), boxes.of(entry.value));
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
    public IntFloatMap fromWire(Map<Integer, Float> wire, @Nullable IntFloatMap reuse) {
      IntFloatMap map = reuse != null ? reuse : new IntFloatMap();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link ObjectIntMap}. */
  public static final class OfObjectIntMap<K> implements Adapter<ObjectIntMap<K>, Map<K, Integer>> {
    @Override
    public Map<K, Integer> toWire(ObjectIntMap<K> value, @Nullable Map<K, Integer> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final ObjectIntMap.Entries<K> entries = new ObjectIntMap.Entries<>(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super K, ? super Integer> action) {
          boxes.restart(value.size);
          for (entries.reset(); entries.hasNext; ) {
            ObjectIntMap.Entry<K> entry = entries.next();
            action.accept(entry.key, boxes.of(entry.value));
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
    public ObjectIntMap<K> fromWire(Map<K, Integer> wire, @Nullable ObjectIntMap<K> reuse) {
      ObjectIntMap<K> map = reuse != null ? reuse : new ObjectIntMap<>();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link ObjectLongMap}. */
  public static final class OfObjectLongMap<K> implements Adapter<ObjectLongMap<K>, Map<K, Long>> {
    @Override
    public Map<K, Long> toWire(ObjectLongMap<K> value, @Nullable Map<K, Long> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final ObjectLongMap.Entries<K> entries = new ObjectLongMap.Entries<>(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super K, ? super Long> action) {
          boxes.restart(value.size);
          for (entries.reset(); entries.hasNext; ) {
            ObjectLongMap.Entry<K> entry = entries.next();
            action.accept(entry.key, boxes.of(entry.value));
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
    public ObjectLongMap<K> fromWire(Map<K, Long> wire, @Nullable ObjectLongMap<K> reuse) {
      ObjectLongMap<K> map = reuse != null ? reuse : new ObjectLongMap<>();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }

  /** For {@link ObjectFloatMap}. */
  public static final class OfObjectFloatMap<K>
      implements Adapter<ObjectFloatMap<K>, Map<K, Float>> {
    @Override
    public Map<K, Float> toWire(ObjectFloatMap<K> value, @Nullable Map<K, Float> reuse) {
      if (reuse != null && MapView.shows(reuse, value)) {
        return reuse;
      }
      return new MapView<>(value) {
        private final ObjectFloatMap.Entries<K> entries = new ObjectFloatMap.Entries<>(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(BiConsumer<? super K, ? super Float> action) {
          boxes.restart(value.size);
          for (entries.reset(); entries.hasNext; ) {
            ObjectFloatMap.Entry<K> entry = entries.next();
            action.accept(entry.key, boxes.of(entry.value));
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
    public ObjectFloatMap<K> fromWire(Map<K, Float> wire, @Nullable ObjectFloatMap<K> reuse) {
      ObjectFloatMap<K> map = reuse != null ? reuse : new ObjectFloatMap<>();
      map.clear(Tables.roomFor(wire.keySet()));
      map.ensureCapacity(wire.size());
      wire.forEach(map::put);
      return map;
    }
  }
}

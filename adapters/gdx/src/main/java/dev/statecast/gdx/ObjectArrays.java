package dev.statecast.gdx;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.statecast.annotations.Adapter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's sequences of objects. */
public final class ObjectArrays {
  private ObjectArrays() {}

  /** For {@link Array}. */
  public static final class OfArray<E> implements Adapter<Array<E>, Items<E[]>> {
    @Override
    public Items<E[]> toWire(Array<E> value, @Nullable Items<E[]> reuse) {
      return itemsOf(value, reuse);
    }

    @Override
    public Array<E> fromWire(Items<E[]> wire, @Nullable Array<E> reuse) {
      return fill(reuse != null ? reuse : new Array<>(0), wire);
    }

    @Override
    public Array<E> emptyLike(Array<E> initial) {
      if (initial instanceof SnapshotArray) {
        return typedLike(initial, new SnapshotArray<>(0));
      }
      return typedLike(
          initial,
          initial instanceof DelayedRemovalArray ? new DelayedRemovalArray<E>(0) : new Array<E>(0));
    }
  }

  /** For {@link SnapshotArray}. */
  public static final class OfSnapshotArray<E> implements Adapter<SnapshotArray<E>, Items<E[]>> {
    @Override
    public Items<E[]> toWire(SnapshotArray<E> value, @Nullable Items<E[]> reuse) {
      return itemsOf(value, reuse);
    }

    @Override
    public SnapshotArray<E> fromWire(Items<E[]> wire, @Nullable SnapshotArray<E> reuse) {
      return fill(reuse != null ? reuse : new SnapshotArray<>(0), wire);
    }

    @Override
    public SnapshotArray<E> emptyLike(SnapshotArray<E> initial) {
      return typedLike(initial, new SnapshotArray<>(0));
    }
  }

  /** For {@link DelayedRemovalArray}. */
  public static final class OfDelayedRemovalArray<E>
      implements Adapter<DelayedRemovalArray<E>, Items<E[]>> {
    @Override
    public Items<E[]> toWire(DelayedRemovalArray<E> value, @Nullable Items<E[]> reuse) {
      return itemsOf(value, reuse);
    }

    @Override
    public DelayedRemovalArray<E> fromWire(
        Items<E[]> wire, @Nullable DelayedRemovalArray<E> reuse) {
      return fill(reuse != null ? reuse : new DelayedRemovalArray<>(0), wire);
    }

    @Override
    public DelayedRemovalArray<E> emptyLike(DelayedRemovalArray<E> initial) {
      return typedLike(initial, new DelayedRemovalArray<>(0));
    }
  }

  /** For {@link Queue}. */
  public static final class OfQueue<E> implements Adapter<Queue<E>, List<E>> {
    @Override
    public List<E> toWire(Queue<E> value, @Nullable List<E> reuse) {
      List<E> wire = reuse != null ? reuse : new ArrayList<>();
      wire.clear();
      for (int i = 0; i < value.size; i++) {
        wire.add(value.get(i));
      }
      return wire;
    }

    @Override
    public Queue<E> fromWire(List<E> wire, @Nullable Queue<E> reuse) {
      Queue<E> queue = reuse != null ? reuse : new Queue<>();
      queue.clear();
      queue.ensureCapacity(wire.size());
      for (int i = 0; i < wire.size(); i++) {
        queue.addLast(wire.get(i));
      }
      return queue;
    }
  }

  @SuppressWarnings("unchecked") // The copy is only read by the runtime, as an Object[].
  private static <E> Items<E[]> itemsOf(Array<E> array, @Nullable Items<E[]> reuse) {
    return Items.of(array.items, array.size, array.ordered, reuse, size -> (E[]) new Object[size]);
  }

  private static <E, A extends Array<E>> A typedLike(Array<E> initial, A empty) {
    empty.items = Arrays.copyOf(initial.items, 0);
    return empty;
  }

  /** Writes the fields, since a DelayedRemovalArray refuses changes while the game walks it. */
  private static <E, A extends Array<E>> A fill(A array, Items<E[]> wire) {
    int size = wire.size();
    if (array instanceof SnapshotArray) {
      // This parts it from a snapshot that is in use.
      array.truncate(size);
    }
    if (wire.items != null && array.items.length == 0 && array.items.getClass() == Object[].class) {
      // What arrives is an array of the declared class, which serves also where the game reads
      // items.
      array.items = Arrays.copyOf(wire.items, size);
    }
    array.ensureCapacity(Math.max(0, size - array.size));
    Arrays.fill(array.items, Math.min(size, array.size), array.size, null);
    array.size = wire.copyTo(array.items);
    array.ordered = wire.ordered;
    return array;
  }
}

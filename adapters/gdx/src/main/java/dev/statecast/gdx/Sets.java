package dev.statecast.gdx;

import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedSet;
import dev.statecast.annotations.Adapter;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adapters for libGDX's sets. */
public final class Sets {
  private Sets() {}

  /**
   * For {@link ObjectSet}. Where no initializer gives the class, it is one that keeps the order.
   */
  public static final class OfObjectSet<E> implements Adapter<ObjectSet<E>, Set<E>> {
    @Override
    public Set<E> toWire(ObjectSet<E> value, @Nullable Set<E> reuse) {
      return view(value, reuse);
    }

    @Override
    public ObjectSet<E> fromWire(Set<E> wire, @Nullable ObjectSet<E> reuse) {
      return fill(reuse != null ? reuse : new OrderedSet<>(), wire);
    }

    @Override
    public ObjectSet<E> emptyLike(ObjectSet<E> initial) {
      return initial instanceof OrderedSet ? new OrderedSet<>() : new ObjectSet<>();
    }
  }

  /** For {@link OrderedSet}. */
  public static final class OfOrderedSet<E> implements Adapter<OrderedSet<E>, Set<E>> {
    @Override
    public Set<E> toWire(OrderedSet<E> value, @Nullable Set<E> reuse) {
      return view(value, reuse);
    }

    @Override
    public OrderedSet<E> fromWire(Set<E> wire, @Nullable OrderedSet<E> reuse) {
      return fill(reuse != null ? reuse : new OrderedSet<>(), wire);
    }
  }

  /** For {@link IntSet}. */
  public static final class OfIntSet implements Adapter<IntSet, Set<Integer>> {
    @Override
    public Set<Integer> toWire(IntSet value, @Nullable Set<Integer> reuse) {
      if (reuse != null && SetView.shows(reuse, value)) {
        return reuse;
      }
      return new SetView<>(value) {
        private final IntSet.IntSetIterator elements = new IntSet.IntSetIterator(value);
        private final Boxes boxes = new Boxes();

        @Override
        public void forEach(Consumer<? super Integer> action) {
          boxes.restart();
          for (elements.reset(); elements.hasNext; ) {
            action.accept(boxes.of(elements.next()));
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
    public IntSet fromWire(Set<Integer> wire, @Nullable IntSet reuse) {
      IntSet set = reuse != null ? reuse : new IntSet();
      set.clear(Tables.roomFor(wire));
      set.ensureCapacity(wire.size());
      wire.forEach(set::add);
      return set;
    }
  }

  private static <E> Set<E> view(ObjectSet<E> value, @Nullable Set<E> reuse) {
    if (reuse != null && SetView.shows(reuse, value)) {
      return reuse;
    }
    return new SetView<>(value) {
      private final ObjectSet.ObjectSetIterator<E> elements =
          value instanceof OrderedSet<E> ordered
              ? new OrderedSet.OrderedSetIterator<>(ordered)
              : new ObjectSet.ObjectSetIterator<>(value);

      @Override
      public void forEach(Consumer<? super E> action) {
        for (elements.reset(); elements.hasNext; ) {
          action.accept(elements.next());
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

  private static <E, S extends ObjectSet<E>> S fill(S set, Set<E> wire) {
    set.clear(Tables.roomFor(wire));
    set.ensureCapacity(wire.size());
    wire.forEach(set::add);
    return set;
  }
}

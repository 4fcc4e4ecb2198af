package dev.statecast.gdx;

import com.badlogic.gdx.utils.OrderedSet;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of libGDX's sets, as {@link MapView} is one of its maps. */
abstract class SetView<E> extends AbstractSet<E> {
  private final Object source;

  SetView(Object source) {
    this.source = source;
  }

  /** Whether what an adapter is offered for reuse is a view of this very set. */
  static boolean shows(@Nullable Set<?> reuse, Object set) {
    return reuse instanceof SetView<?> view && view.source == set;
  }

  @Override
  public abstract void forEach(Consumer<? super E> action);

  @Override
  public abstract void clear();

  /** Over a copy, for the rare reader that needs one. */
  @Override
  public final Iterator<E> iterator() {
    List<E> copy = new ArrayList<>();
    forEach(copy::add);
    return copy.iterator();
  }

  /** The runtime asks it whether the order counts. */
  @Override
  public final Spliterator<E> spliterator() {
    return Spliterators.spliterator(this, source instanceof OrderedSet ? Spliterator.ORDERED : 0);
  }
}

package dev.statecast.gdx;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What travels of one of libGDX's arrays.
 *
 * @param <A> the class of the array that holds the elements
 */
public final class Items<A> {
  /** As many as the size. A peer or a save may leave it null, which stands for none. */
  public @Nullable A items;

  /** Whether a removal keeps the order of the others. */
  public boolean ordered = true;

  /** With no elements. */
  public Items() {}

  /** A copy of the first elements of an array, which allocates only when the size has changed. */
  static <A> Items<A> of(
      A array, int size, boolean ordered, @Nullable Items<A> reuse, IntFunction<A> factory) {
    Items<A> wire = reuse != null ? reuse : new Items<>();
    if (wire.items == null || wire.size() != size) {
      wire.items = factory.apply(size);
    }
    System.arraycopy(array, 0, wire.items, 0, size);
    wire.ordered = ordered;
    return wire;
  }

  int size() {
    return items == null ? 0 : java.lang.reflect.Array.getLength(items);
  }

  /** Returns the size. */
  int copyTo(A array) {
    if (items != null) {
      System.arraycopy(items, 0, array, 0, size());
    }
    return size();
  }
}

package dev.statecast.internal.util;

import java.util.function.Consumer;

/** The values that an immutable object keeps in a final field. {@code T} is the subclass. */
public abstract class CopyOnWrite<T> implements Cloneable {
  /** A shallow copy, with a change made to it. */
  @SuppressWarnings("unchecked") // A clone is of its original's class.
  public final T with(Consumer<T> change) {
    try {
      T copy = (T) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}

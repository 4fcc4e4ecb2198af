package dev.statecast.annotations;

import org.jspecify.annotations.Nullable;

/**
 * Makes another library's type replicable by converting it to a type that already is. An adapter
 * has no state and a constructor without arguments, and never sees a null value.
 *
 * <p>Both methods are offered an object to fill. Filling it keeps a frame free of garbage, and is
 * what lets a {@code final} field be updated in place.
 *
 * @param <T> the library's type
 * @param <W> the replicable type that travels
 */
public interface Adapter<T, W> {
  /**
   * Converts a value for comparing and sending. Runs in every frame, at least once.
   *
   * @param reuse what this method last returned for the same property, or null
   */
  W toWire(T value, @Nullable W reuse);

  /**
   * Converts what arrived.
   *
   * @param reuse the replica's current value if it may be overwritten, or null
   */
  T fromWire(W wire, @Nullable T reuse);

  /**
   * A new object for {@link #fromWire} to fill, in place of one that a field's initializer made and
   * that may be shared. It passes on what does not travel, such as a collection's class.
   *
   * @return null to offer none
   */
  default @Nullable T emptyLike(T initial) {
    return null;
  }
}

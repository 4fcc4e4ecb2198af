package dev.statecast.generated;

import org.jspecify.annotations.Nullable;

/**
 * The shape of an enum.
 *
 * @param <E> the enum
 */
public interface EnumShape<E> extends Shape<E> {
  /** The constant's number: 0 for null, and -1 for one that a stale build does not know. */
  int number(@Nullable E constant);
}

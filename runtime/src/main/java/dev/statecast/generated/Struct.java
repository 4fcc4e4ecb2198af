package dev.statecast.generated;

import org.jspecify.annotations.Nullable;

/**
 * What generated code does for a record or a struct class. A field is named by its index: its place
 * in the order of the fields' numbers.
 *
 * @param <T> the record or class
 */
public interface Struct<T> {
  /** Copies every field out of a value. */
  void read(T value, Fields to);

  /** Fills and returns {@code reuse}, or makes a new value if that is null. */
  T write(Fields from, @Nullable T reuse);
}

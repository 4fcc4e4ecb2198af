package dev.statecast.generated;

import java.util.List;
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

  /** Fills and returns a struct class's value, or makes a record, for which that is null. */
  T write(Fields from, @Nullable T value);

  /** As {@link Layer#constructors}, for a struct class. */
  default List<String> constructors() {
    return List.of();
  }

  /** The shape of a field, for a constructor's argument; null for a primitive. */
  default @Nullable Shape<?> shape(int field) {
    return null;
  }

  /** The direct subclasses of a struct class, in the order of their numbers. */
  default List<StructClass> subclasses() {
    return List.of();
  }

  /** As {@link Layer#runsGameCode}, for copying a value of this class or of any below it. */
  default boolean runsGameCode() {
    return true;
  }
}

package dev.statecast.generated;

import dev.statecast.spi.Table;
import org.jspecify.annotations.Nullable;

/**
 * How values of one Java type are compared, copied and rebuilt. Only {@link Shapes} makes them.
 *
 * <p>Its methods repeat the generic ones of {@link Fields}. Calling them needs no type inference,
 * which would be a large part of the time that generated code takes to compile.
 *
 * @param <T> the Java type
 */
public interface Shape<T> {
  /**
   * Diffs a property that holds this value, as the methods of {@link Table} do. It never throws.
   *
   * @param at the property's place in the table's {@link Table#seen}
   */
  long diff(
      Table<?> table, int row, int property, @Nullable Object[] seen, int at, @Nullable T value);

  /** As {@link Struct#runsGameCode}, for the shape of a marked struct class. */
  default boolean runsGameCode() {
    return true;
  }

  /** As {@link Fields#get(int, Shape)}. */
  default @Nullable T load(Fields from, int field) {
    return from.get(field, this, null);
  }

  /** As {@link Fields#get(int, Shape, Object)}. */
  default @Nullable T load(Fields from, int field, @Nullable T current) {
    return from.get(field, this, current);
  }

  /** As {@link Fields#set}. */
  default void store(Fields to, int field, @Nullable T value) {
    to.set(field, this, value);
  }

  /** As {@link Fields#update}. */
  default void update(Fields from, int field, @Nullable T current, Object owner, FinalField place) {
    from.update(field, this, current, owner, place);
  }

  /** As {@link Fields#replace}. */
  default void replace(
      Fields from, int field, @Nullable T current, Object owner, FinalField place) {
    from.replace(field, this, current, owner, place);
  }
}

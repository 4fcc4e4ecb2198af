package dev.statecast.generated;

import dev.statecast.spi.Table;
import java.util.List;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * What a generated replicator does for the properties that one class declares. A property is named
 * by its index: its place among the layer's properties, in the order of their numbers.
 *
 * @param <A> the marked class
 */
public interface Layer<A> {

  /**
   * The constructors to try, best first, each as in {@code "int hp, float"}: a parameter's type,
   * and the property that it takes, if any. Empty for the one without parameters.
   */
  default List<String> constructors() {
    return List.of();
  }

  /** The shape of a property, for a constructor's argument; null for a primitive. */
  default @Nullable Shape<?> shape(int property) {
    return null;
  }

  /**
   * Compares the actors from the table's first row to its end with their rows, and tells the table
   * what differs.
   */
  void diff(Table<A> table);

  /**
   * Whether {@link #diff} and {@link #read} may run the game's code: a getter, an adapter, a
   * record's accessor or a collection. That code may change any field, so no other thread may be
   * comparing fields meanwhile.
   */
  default boolean runsGameCode() {
    return true;
  }

  /** Copies one property out of an actor. */
  void read(A actor, int property, Fields to);

  /** Copies one property into an actor. */
  void write(Fields from, int property, A actor);

  /**
   * Copies several properties into an actor. Generated classes repeat this loop, since the JIT
   * compiler can then inline their own {@link #write} in it.
   */
  default void writeEach(Fields from, PrimitiveIterator.OfInt properties, A actor) {
    while (properties.hasNext()) {
      write(from, properties.nextInt(), actor);
    }
  }

  /** Whether the property is a struct or a collection that is written by a setter. */
  default boolean hasSetter(int property) {
    return false;
  }

  /** Whether the property names an {@code onChange} method. */
  default boolean hasOnChange(int property) {
    return false;
  }

  /** Calls the property's {@code onChange} method. */
  default void onChange(A actor, int property, Fields previous) {}

  /** Copies the components out of a value of the layer's record class with this index. */
  default void readRecord(int record, Object value, Fields to) {
    throw new IndexOutOfBoundsException("no record " + record);
  }

  /** Makes a value of the layer's record class with this index. */
  default Object newRecord(int record, Fields from) {
    throw new IndexOutOfBoundsException("no record " + record);
  }

  /** As {@link VectorDiff#diff}, for the layer's record class with this index. */
  default long diffRecord(int record, Object value, int[] words) {
    throw new IndexOutOfBoundsException("no vector " + record);
  }
}

package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;

/** The stored values of an actor whose object is yet to be made. */
public interface StoredValues {
  /** The rows that hold a property's value, at {@link #row}. */
  Rows rowsOf(ClassModel layer, Field field);

  default boolean has(ClassModel layer, Field field) {
    return rowsOf(layer, field).stamp(row(), field) != 0;
  }

  default int row() {
    return 0;
  }

  /** What references are resolved by. */
  Context context();
}

package dev.statecast.prediction.internal.history;

import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;

/** Walks the game's objects that a stored value was copied from, or built as. */
public final class Originals {
  /** Returns whether to go on into the value's parts. */
  public interface Visitor {
    boolean visit(Rows rows, int row, Field field);
  }

  private Originals() {}

  /** Visits a value and its parts in their stored order, but for the plain numbers. */
  public static void walk(Rows rows, int row, Field field, Visitor visitor) {
    if (field.words > 0 || !visitor.visit(rows, row, field)) {
      return;
    } else if (rows.object(row, field) instanceof MapValue map) {
      map.entries().forEach(entry -> walkRows(entry, visitor));
    } else if (rows.object(row, field) instanceof Rows parts) {
      walkRows(parts, visitor);
    }
  }

  public static void walkRows(Rows rows, Visitor visitor) {
    for (int row = 0; rows.layout.objectsPerRow > 0 && row < rows.size(); row++) {
      for (Field field : rows.layout.fields) {
        walk(rows, row, field, visitor);
      }
    }
  }
}

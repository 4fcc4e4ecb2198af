package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import dev.statecast.prediction.internal.StableHash;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state's checksum is a sum, with a term for each member's place and each value. So a step's
 * changes are enough to move it on. Recordings hold these numbers, so they never change.
 */
final class Checksums {
  private Checksums() {}

  /** What a step adds to the checksum. */
  static long changeBy(StepChanges changes, List<Column> columns) {
    long sum = StableHash.of(0, changes.lastIdAfter) - StableHash.of(0, changes.lastIdBefore);
    for (int i = changes.size() - 1; i >= 0; i--) {
      int run = changes.runEndingAt(i);
      if (run > 0) {
        sum += changeByRun(changes, i + 1 - run, i + 1, columns.get(changes.column(i)).layer());
        i -= run - 1;
      } else {
        sum += term(changes, i, true, columns) - term(changes, i, false, columns);
      }
    }
    return sum;
  }

  private static long changeByRun(StepChanges changes, int first, int end, LayerCopy layer) {
    Field[] fields = layer.layout.fields;
    int firstColumn = layer.columns[0].index();
    int firstKey = layer.columns[0].key();
    long sum = 0;
    for (int i = first; i < end; i++) {
      int property = changes.column(i) - firstColumn;
      long key = (long) changes.id(i) << Integer.SIZE | (firstKey + property);
      sum += StableHash.of(key, ofBits(fields[property], changes.bits(i, true)));
      sum -= StableHash.of(key, ofBits(fields[property], changes.bits(i, false)));
    }
    return sum;
  }

  /** The term of what a change has replaced, or of what it has made; 0 if there is nothing. */
  static long term(StepChanges changes, int change, boolean isAfter, List<Column> columns) {
    long id = (long) changes.id(change) << Integer.SIZE;
    if (changes.isPlace(change)) {
      Place place = changes.place(change, isAfter);
      return place == null ? 0 : StableHash.of(id, of(place, changes.member(change).table.model));
    } else if (changes.has(change, isAfter ? StepChanges.NO_AFTER : StepChanges.NO_BEFORE)) {
      return 0;
    }
    Column column = columns.get(changes.column(change));
    Field field = column.field();
    long value =
        field.words > 0
            ? ofBits(field, changes.bits(change, isAfter))
            : ofObject(changes.object(change, isAfter));
    return StableHash.of(id | column.key(), value);
  }

  static long ofValue(Rows rows, int row, Field field) {
    return field.words > 0
        ? ofBits(field, rows.bits(row, field))
        : ofObject(rows.object(row, field));
  }

  private static long of(Place place, ClassModel model) {
    long hash = StableHash.of(model.number, place.netId());
    return StableHash.of(StableHash.of(hash, place.parentId()), place.player());
  }

  /** Processors differ in which NaN an operation gives. */
  private static long ofBits(Field field, long bits) {
    if (field.isFloat) {
      return Float.floatToIntBits(Float.intBitsToFloat((int) bits));
    }
    return field.type.kind() == WireType.Kind.DOUBLE
        ? Double.doubleToLongBits(Double.longBitsToDouble(bits))
        : bits;
  }

  private static long ofObject(@Nullable Object value) {
    long hash = 1;
    if (value == null) {
      return 0;
    } else if (value instanceof Handle handle) {
      return StableHash.of(hash, handle.netId);
    } else if (value instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        hash = StableHash.of(hash, text.charAt(i));
      }
    } else if (value instanceof byte[] bytes) {
      for (byte each : bytes) {
        hash = StableHash.of(hash, each);
      }
    } else if (value instanceof MapValue map) {
      // A snapshot gives a linked map for one that keeps no order, so the order cannot count.
      for (MapEntry entry : map.entries()) {
        hash += ofObject(entry);
      }
    } else if (value instanceof Rows rows) {
      for (int row = 0; row < rows.size(); row++) {
        for (Field field : rows.layout.fields) {
          hash = StableHash.of(hash, ofValue(rows, row, field));
        }
      }
    } else if (value instanceof Float || value instanceof Double) {
      return StableHash.of(hash, Double.doubleToLongBits(((Number) value).doubleValue()));
    } else {
      return StableHash.of(hash, Values.bitsOf(value));
    }
    return hash;
  }
}

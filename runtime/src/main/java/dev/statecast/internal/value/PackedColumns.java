package dev.statecast.internal.value;

import static com.google.protobuf.CodedInputStream.decodeZigZag32;
import static com.google.protobuf.CodedOutputStream.encodeZigZag32;

import dev.statecast.internal.wire.BitColumn;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** The packed form of one field of several rows, and of those rows' NetIds. */
public final class PackedColumns {
  public static final int MAX_ROWS = BitColumn.CAPACITY;

  /** In place of a row: its values are to be passed over. */
  public static final int NO_ROW = -1;

  /** Fewer values would not pay for a width and a lowest value. */
  private static final int MIN_BIT_PACKED = 8;

  private final BitColumn column = new BitColumn();
  private final int[] values = column.values;

  /** Writes the first NetId, and the step from each to the next. */
  public void writeNetIds(WireWriter out, int[] netIds, int count) {
    out.varint(netIds[0]);
    int steps = count - 1;
    int all = 0;
    for (int i = 0; i < steps; i++) {
      values[i] = netIds[i + 1] - netIds[i];
      all |= values[i];
    }
    if (steps >= MIN_BIT_PACKED) {
      if (all >>> Byte.SIZE == 0 || !hasFewLongSteps(steps)) {
        column.write(out, steps);
        return;
      }
      out.varint(BitColumn.UNPACKED);
    }
    for (int i = 0; i < steps; i++) {
      out.varint(encodeZigZag32(values[i]));
    }
  }

  public void readNetIds(WireReader in, int[] netIds, int count) {
    netIds[0] = in.varint();
    boolean isRead = count - 1 >= MIN_BIT_PACKED && column.read(in, count - 1);
    for (int i = 1; i < count; i++) {
      netIds[i] = netIds[i - 1] + (isRead ? values[i - 1] : decodeZigZag32(in.varint()));
    }
  }

  /** Writes a field of the given rows: of a composite, what changed after a stamp. */
  public void write(WireWriter out, Rows source, int[] rows, int count, Field field, int since) {
    if (isBitPacked(field, count)) {
      source.gather(field, rows, count, values);
      if (field.precision == 0 || Precision.toSteps(values, count, field.precision)) {
        column.write(out, count);
        return;
      }
      out.varint(BitColumn.UNPACKED);
    }
    int present = -1;
    for (int i = 0; i < count; i++) {
      if (field.isNullable && i % Byte.SIZE == 0) {
        present = presence(source, rows, i, Math.min(count, i + Byte.SIZE), field);
        out.oneByte(present);
      }
      if ((present >>> i % Byte.SIZE & 1) != 0) {
        field.codec.pack(out, source, rows[i], field, since);
      }
    }
  }

  /**
   * Merges a field into the given rows.
   *
   * @param changed gets the field's bit for each row whose value differs, which {@link Rows#touch}
   *     may not hear of
   * @param isStamped whether {@link TableRows#stampFirstValues} has stamped the field
   */
  public void read(
      WireReader in,
      @Nullable TableRows table,
      int[] rows,
      int count,
      Field field,
      long[] changed,
      boolean isStamped,
      Context context) {
    boolean isRead = isBitPacked(field, count) && readWords(in, count, field);
    if (isRead && table != null && isStamped) {
      table.scatter(field, rows, count, values);
      return;
    } else if (isRead && table != null && table.isDestination(field)) {
      table.scatter(field, rows, count, values, changed, context.stamp);
      return;
    }
    int present = -1;
    for (int i = 0; i < count; i++) {
      if (field.isNullable && i % Byte.SIZE == 0) {
        present = in.oneByte();
      }
      boolean isNull = (present >>> i % Byte.SIZE & 1) == 0;
      Rows destination =
          table == null || rows[i] == NO_ROW ? null : table.destination(rows[i], field);
      int changesBefore = context.changes;
      if (destination == null) {
        if (!isRead && !isNull) {
          field.codec.skipPacked(in, field);
        }
      } else if (isRead) {
        destination.setBits(rows[i], field, values[i], context);
      } else if (isNull) {
        destination.setZero(rows[i], field, context);
      } else {
        field.codec.unpack(in, destination, rows[i], field, context);
      }
      changed[i] |= context.changes == changesBefore ? 0 : 1L << field.index;
    }
  }

  private boolean readWords(WireReader in, int count, Field field) {
    if (!column.read(in, count)) {
      return false;
    } else if (field.precision != 0) {
      Precision.fromSteps(values, count, field.precision);
    } else if (!field.isFloat) {
      for (int i = 0; i < count; i++) {
        if (!field.codec.fits(values[i])) {
          throw new MalformedException(field.path + " cannot be " + values[i]);
        }
      }
    }
    return true;
  }

  /** One long step, as from a despawned actor's row being reused, would widen all the others. */
  private boolean hasFewLongSteps(int steps) {
    int longSteps = 0;
    for (int i = 0; i < steps; i++) {
      longSteps += WireWriter.varintLength(encodeZigZag32(values[i])) > 1 ? 1 : 0;
    }
    return longSteps < steps / 2;
  }

  private static boolean isBitPacked(Field field, int count) {
    return field.words == 1 && count >= MIN_BIT_PACKED;
  }

  private static int presence(Rows source, int[] rows, int from, int to, Field field) {
    int present = 0;
    for (int i = from; i < to; i++) {
      present |= (source.object(rows[i], field) == null ? 0 : 1) << (i - from);
    }
    return present;
  }
}

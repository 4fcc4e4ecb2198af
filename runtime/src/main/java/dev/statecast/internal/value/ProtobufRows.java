package dev.statecast.internal.value;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** One row as the fields of a protobuf message. */
public final class ProtobufRows {
  private ProtobufRows() {}

  /** Writes those of the given fields that changed after a stamp. */
  public static void write(WireWriter out, Rows rows, int row, Field[] fields, int since) {
    int firstWord = row * rows.layout.wordsPerRow;
    for (Field field : fields) {
      if (rows.stamp(row, field) <= since) {
        continue;
      }
      if (field.isFloat) {
        out.taggedFixed32(field.tag, rows.words[firstWord + field.offset]);
      } else if (!writeField(out, rows, row, field, since)) {
        out.varintField(Member.NULL_FIELDS_NUMBER, field.number);
      }
    }
  }

  /** Writes the fields whose bits are set. */
  public static void write(WireWriter out, Rows rows, int row, long fields, int since) {
    for (long rest = fields; rest != 0; rest &= rest - 1) {
      Field field = rows.layout.fields[Long.numberOfTrailingZeros(rest)];
      if (!writeField(out, rows, row, field, since)) {
        out.varintField(Member.NULL_FIELDS_NUMBER, field.number);
      }
    }
  }

  /**
   * Merges the rest of the current message into a row. As in protobuf, the order of the fields does
   * not matter, the last of a field's values wins, and one of the wrong wire type is unknown.
   */
  public static void read(WireReader in, Rows rows, int row, Context context) {
    int nulls = context.numbers.size();
    try {
      boolean isChecked = false;
      while (in.hasMore()) {
        int start = in.position();
        int tag = in.tag();
        Field field = rows.layout.byTag(tag);
        if (field == null) {
          readOther(in, tag, rows.layout, context);
          continue;
        } else if (!field.holdsAnyValue && !isChecked) {
          // A plain number overwrites the one before. Anything else must know that it is the last.
          isChecked = true;
          if (repeatsAField(in, field, rows.layout)) {
            in.seek(start);
            readByField(in, rows, row, context);
            break;
          }
        }
        readOrSkip(in, rows, row, field, context);
      }
      for (int i = nulls; i < context.numbers.size(); i++) {
        readNull(rows, row, context.numbers.get(i), context);
      }
    } finally {
      context.numbers.truncate(nulls);
    }
  }

  /** Writes a value with its tag, or returns false if it is absent. */
  static boolean writeField(WireWriter out, Rows rows, int row, Field field, int since) {
    if (rows.isAbsent(row, field)) {
      return false;
    }
    out.varint(field.tag);
    field.codec.write(out, rows, row, field, since);
    return true;
  }

  /** Reads the value that follows a field's tag. */
  static void readField(WireReader in, Rows rows, int row, Field field, Context context) {
    if (field.isFloat) {
      rows.setBits(row, field, in.fixed32(), context);
    } else {
      field.codec.read(in, rows, row, field, context);
    }
  }

  /** Stores null. A peer that has boxed a primitive may send one where it does not fit. */
  static void readNull(Rows rows, int row, Field field, Context context) {
    if (field.words > 0 && field.type.kind().isPrimitive()) {
      context.skip(field, "null for " + field.type);
    } else {
      rows.setZero(row, field, context);
    }
  }

  private static void readNull(Rows rows, int row, int number, Context context) {
    Field field = rows.layout.byNumber(number);
    if (field == null) {
      context.skipField(rows.layout, number);
      return;
    }
    Rows destination = rows.destination(row, field);
    if (destination != null) {
      readNull(destination, row, field, context);
    }
  }

  private static void readOrSkip(WireReader in, Rows rows, int row, Field field, Context context) {
    Rows destination = rows.destination(row, field);
    if (destination == null) {
      in.skip(field.tag);
    } else {
      readField(in, destination, row, field, context);
    }
  }

  /** Puts the numbers of null fields on the scratch stack, and skips anything else. */
  private static void readOther(WireReader in, int tag, Layout layout, Context context) {
    if (Tags.number(tag) == Member.NULL_FIELDS_NUMBER) {
      in.repeated(tag, context.numbers);
    } else {
      context.skipField(layout, Tags.number(tag));
      in.skip(tag);
    }
  }

  /** Looks ahead from a field's value. Past 64 fields out of order, it may wrongly say yes. */
  private static boolean repeatsAField(WireReader in, Field first, Layout layout) {
    int start = in.position();
    long seen = 1L << first.index;
    int highest = first.index;
    boolean repeats = false;
    in.skip(first.tag);
    while (in.hasMore() && !repeats) {
      int tag = in.tag();
      Field field = layout.byTag(tag);
      if (field != null) {
        repeats = field.index <= highest && (seen & 1L << field.index) != 0;
        seen |= 1L << field.index;
        highest = Math.max(highest, field.index);
      }
      in.skip(tag);
    }
    in.seek(start);
    return repeats;
  }

  /** Finds all values of each field first, and then reads the last or the joined one. */
  private static void readByField(WireReader in, Rows rows, int row, Context context) {
    Map<Field, IntList> positions = new LinkedHashMap<>();
    while (in.hasMore()) {
      int tag = in.tag();
      Field field = rows.layout.byTag(tag);
      if (field == null) {
        readOther(in, tag, rows.layout, context);
      } else {
        positions.computeIfAbsent(field, each -> new IntList()).add(in.position());
        in.skip(tag);
      }
    }
    int end = in.position();
    positions.forEach(
        (field, values) -> {
          in.seek(values.get(values.size() - 1));
          boolean isSplit = values.size() > 1 && field.codec instanceof CompositeCodec;
          WireReader from = isSplit ? SplitMessages.join(in, values, context) : in;
          readOrSkip(from, rows, row, field, context);
        });
    in.seek(end);
  }
}

package dev.statecast.internal.value;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** One row as the fields of a protobuf message. */
public final class Messages {
  private Messages() {}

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

  /** Merges the rest of the current message into a row. */
  public static void read(WireReader in, Rows rows, int row, Context context) {
    while (in.hasMore()) {
      int tag = in.tag();
      Field field = rows.layout.byNumber(Tags.number(tag));
      if (field != null) {
        Rows destination = rows.destination(row, field);
        if (destination == null) {
          in.skip(tag);
        } else {
          readField(in, tag, destination, row, field, context);
        }
      } else if (Tags.number(tag) == Member.NULL_FIELDS_NUMBER) {
        readNulls(in, tag, rows, row, context);
      } else {
        context.skipField(rows.layout, Tags.number(tag));
        in.skip(tag);
      }
    }
  }

  /** Writes a value with its tag, or returns false if it is absent. */
  static boolean writeField(WireWriter out, Rows rows, int row, Field field, int since) {
    if (field.codec.isAbsent(rows, row, field)) {
      return false;
    }
    out.varint(field.tag);
    field.codec.write(out, rows, row, field, since);
    return true;
  }

  static void readField(WireReader in, int tag, Rows rows, int row, Field field, Context context) {
    in.expect(tag, Tags.encoding(field.tag));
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

  private static void readNulls(WireReader in, int tag, Rows rows, int row, Context context) {
    int first = context.numbers.size();
    in.repeated(tag, context.numbers);
    for (int i = first; i < context.numbers.size(); i++) {
      Field field = rows.layout.byNumber(context.numbers.get(i));
      if (field == null) {
        context.skipField(rows.layout, context.numbers.get(i));
        continue;
      }
      Rows destination = rows.destination(row, field);
      if (destination != null) {
        readNull(destination, row, field, context);
      }
    }
    context.numbers.truncate(first);
  }
}

package dev.statecast.internal.model;

import dev.statecast.internal.schema.WireNumbers.EntryField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.SplitMessages;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields of a channel's message: per layer, a map entry per actor or one plain state. */
public final class LayerEntries {
  // Stand-ins for the position of a state.
  private static final int ABSENT = -1;
  private static final int SPLIT = -2;

  /** Takes one state of a channel's message. */
  public interface Reader {
    /** Called with the reader inside the state's message; what is left unread is skipped. */
    void read(ClassModel layer, int netId);
  }

  private LayerEntries() {}

  /** Starts a state. Write its fields, then call {@link #end}. */
  public static int begin(WireWriter out, ClassModel layer, int netId) {
    int start = out.beginField(layer.number);
    if (layer.fixedNetId == 0) {
      out.varintField(EntryField.KEY, netId);
      out.beginField(EntryField.VALUE);
    }
    return start;
  }

  /**
   * Ends a state.
   *
   * @param body the writer's size just after {@link #begin}
   */
  public static void end(WireWriter out, ClassModel layer, int start, int body) {
    if (layer.fixedNetId == 0) {
      out.end(body);
    }
    out.end(start);
  }

  /** Writes the state of the properties whose bits are set. */
  public static void write(
      WireWriter out, ClassModel layer, int netId, Rows rows, int row, long properties, int since) {
    if ((properties & ~layer.shortFloats) == 0) {
      out.mapEntryOfFloats(
          layer.number,
          netId,
          rows.words(),
          row * layer.layout.wordsPerRow,
          layer.floatPlaces,
          properties);
      return;
    }
    int start = begin(out, layer, netId);
    int body = out.size();
    ProtobufRows.write(out, rows, row, properties, since);
    end(out, layer, start, body);
  }

  /** Reads the rest of a channel's message. */
  public static void readAll(WireReader in, SchemaModel schema, Context context, Reader reader) {
    // A fixed-id layer's state may come in parts, so it is read last. Till then the stack has
    // three numbers for it: its class's, where its first field starts, and where that one's value
    // is.
    IntList fixed = context.numbers;
    int first = fixed.size();
    try {
      while (in.hasMore()) {
        int start = in.position();
        int tag = in.tag();
        ClassModel layer = schema.byNumber(Tags.number(tag));
        if (layer == null || Tags.encoding(tag) != Tags.DELIMITED) {
          context.unknown.accept(context.names.ofClass(Tags.number(tag)));
          in.skip(tag);
        } else if (layer.fixedNetId == 0) {
          int outer = in.enter();
          readMapEntry(in, layer, context, reader);
          in.leave(outer);
        } else {
          notePart(fixed, first, layer.number, start, in.position());
          in.skip(tag);
        }
      }
      int end = in.position();
      for (int i = first; i < fixed.size(); i += 3) {
        ClassModel layer = Objects.requireNonNull(schema.byNumber(fixed.get(i)));
        WireReader parts =
            fixed.get(i + 2) == SPLIT
                ? SplitMessages.join(
                    in, fixed.get(i + 1), Tags.of(layer.number, Tags.DELIMITED), context)
                : null;
        readState(in, fixed.get(i + 2), parts, layer, layer.fixedNetId, reader);
      }
      in.seek(end);
    } finally {
      fixed.truncate(first);
    }
  }

  private static void notePart(IntList fixed, int first, int number, int start, int value) {
    for (int i = first; i < fixed.size(); i += 3) {
      if (fixed.get(i) == number) {
        fixed.set(i + 2, SPLIT);
        return;
      }
    }
    fixed.add(number);
    fixed.add(start);
    fixed.add(value);
  }

  private static void readMapEntry(
      WireReader in, ClassModel layer, Context context, Reader reader) {
    int start = in.position();
    int valueTag = Tags.of(EntryField.VALUE, Tags.DELIMITED);
    int netId = 0;
    int value = ABSENT;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(EntryField.KEY, Tags.VARINT)) {
        netId = in.uint32();
        continue;
      } else if (tag != valueTag) {
        in.skip(tag);
        continue;
      }
      int position = in.position();
      int end = position + in.remaining();
      int outer = in.enter();
      if (value == ABSENT && in.position() + in.remaining() == end) {
        // The usual entry: its one value comes last.
        reader.read(layer, netId);
        in.leave(outer);
        return;
      }
      in.leave(outer);
      value = value == ABSENT ? position : SPLIT;
    }
    if (value == ABSENT) {
      reader.read(layer, netId);
    } else {
      WireReader parts = value == SPLIT ? SplitMessages.join(in, start, valueTag, context) : null;
      readState(in, value, parts, layer, netId, reader);
    }
  }

  /** Reads the state at a position, or else the one that was joined from parts. */
  private static void readState(
      WireReader in,
      int position,
      @Nullable WireReader joined,
      ClassModel layer,
      int netId,
      Reader reader) {
    if (joined == null) {
      in.seek(position);
    } else {
      in.swap(joined);
    }
    int outer = in.enter();
    reader.read(layer, netId);
    in.leave(outer);
    if (joined != null) {
      in.swap(joined);
    }
  }
}

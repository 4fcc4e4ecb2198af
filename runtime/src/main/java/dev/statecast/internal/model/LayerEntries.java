package dev.statecast.internal.model;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Messages;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** The fields of a channel's message: per layer, a map entry per actor or one plain state. */
public final class LayerEntries {
  private static final int KEY = 1;
  private static final int VALUE = 2;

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
      out.varintField(KEY, netId);
      out.beginField(VALUE);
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
    Messages.write(out, rows, row, properties, since);
    end(out, layer, start, body);
  }

  /** Reads the rest of a channel's message. */
  public static void readAll(WireReader in, SchemaModel schema, Context context, Reader reader) {
    while (in.hasMore()) {
      int tag = in.tag();
      ClassModel layer = schema.byNumber(Tags.number(tag));
      if (layer == null) {
        context.unknown.accept(context.names.ofClass(Tags.number(tag)));
        in.skip(tag);
        continue;
      }
      in.expect(tag, Tags.DELIMITED);
      int outer = in.enter();
      if (layer.fixedNetId == 0) {
        readMapEntry(in, layer, reader);
      } else {
        reader.read(layer, layer.fixedNetId);
      }
      in.leave(outer);
    }
  }

  private static void readMapEntry(WireReader in, ClassModel layer, Reader reader) {
    int netId = 0;
    int value = -1;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(KEY, Tags.VARINT)) {
        netId = in.varint();
        continue;
      } else if (tag == Tags.of(VALUE, Tags.DELIMITED)) {
        value = in.position();
      }
      in.skip(tag);
    }
    if (value < 0) {
      reader.read(layer, netId);
    } else {
      in.seek(value);
      int entry = in.enter();
      reader.read(layer, netId);
      in.leave(entry);
    }
  }
}

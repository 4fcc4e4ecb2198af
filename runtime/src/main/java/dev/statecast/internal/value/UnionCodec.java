package dev.statecast.internal.value;

import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.function.Supplier;

/** A sealed type: one row in which only the current case is set. */
final class UnionCodec extends StructCodec {
  UnionCodec(Supplier<Layout> layout) {
    super(layout);
  }

  @Override
  boolean readContent(WireReader in, Rows value, Field field, Context context) {
    // As in a oneof, the last case wins, and its parts since any other case merge.
    Field chosen = null;
    int first = 0;
    int parts = 0;
    int unknown = 0;
    while (in.hasMore()) {
      int start = in.position();
      int tag = in.tag();
      Field next = value.layout.byTag(tag);
      if (next == null) {
        unknown = Tags.number(tag);
      } else if (next == chosen) {
        parts++;
      } else {
        chosen = next;
        first = start;
        parts = 1;
      }
      in.skip(tag);
    }
    if (chosen == null) {
      if (unknown != 0) {
        context.skip(field, context.names.ofMember("case", value.layout.name, unknown));
      }
      return false;
    }
    choose(value, chosen);
    in.seek(first);
    in.tag();
    WireReader from = parts > 1 ? SplitMessages.join(in, first, chosen.tag, context) : in;
    ProtobufRows.readField(from, value, 0, chosen, context);
    return true;
  }

  /** The index of the case and its value, or nothing if that has not changed. */
  @Override
  void packContent(WireWriter out, Rows value, int since) {
    for (Field field : value.layout.fields) {
      if (value.stamp(0, field) > since && value.object(0, field) != null) {
        out.varint(field.index);
        field.codec.pack(out, value, 0, field, since);
      }
    }
  }

  @Override
  boolean unpackContent(WireReader in, Rows value, Field field, Context context) {
    if (!in.hasMore()) {
      return false;
    }
    Field chosen = value.layout.require(in.varint());
    choose(value, chosen);
    chosen.codec.unpack(in, value, 0, chosen, context);
    return true;
  }

  private static void choose(Rows value, Field chosen) {
    for (Field other : value.layout.fields) {
      if (other != chosen) {
        value.unset(0, other);
      }
    }
  }
}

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
    boolean known = false;
    while (in.hasMore()) {
      int tag = in.tag();
      Field chosen = value.layout.byNumber(Tags.number(tag));
      if (chosen == null) {
        context.skip(field, context.names.ofMember("case", value.layout.name, Tags.number(tag)));
        in.skip(tag);
        continue;
      }
      choose(value, chosen);
      Messages.readField(in, tag, value, 0, chosen, context);
      known = true;
    }
    return known;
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

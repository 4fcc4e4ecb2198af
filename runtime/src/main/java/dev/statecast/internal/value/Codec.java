package dev.statecast.internal.value;

import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** The protobuf form of one wire type, and its packed form where that differs. */
public abstract class Codec {
  /** How the value is encoded: one of the constants of {@link Tags}. */
  final int encoding;

  Codec(int encoding) {
    this.encoding = encoding;
  }

  /** Writes a value that is not absent, without its tag: for a composite, what changed since. */
  abstract void write(WireWriter out, Rows rows, int row, Field field, int since);

  /** Merges the value that follows a tag into a row. */
  abstract void read(WireReader in, Rows rows, int row, Field field, Context context);

  /** As {@link #write}, in the packed form. */
  void pack(WireWriter out, Rows rows, int row, Field field, int since) {
    write(out, rows, row, field, since);
  }

  /** As {@link #read}, from the packed form. */
  void unpack(WireReader in, Rows rows, int row, Field field, Context context) {
    read(in, rows, row, field, context);
  }

  void skipPacked(WireReader in, Field field) {
    in.skip(field.tag);
  }

  /** Whether a row may store these bits as a value of this type. */
  public boolean fits(long bits) {
    return true;
  }
}

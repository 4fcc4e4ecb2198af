package dev.statecast.channeld;

import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.List;

/** Reads a small protobuf message by field number. A field that is absent is zero or empty. */
final class Fields {
  private final byte[] message;

  Fields(byte[] message) {
    this.message = message;
  }

  int number(int field) {
    WireReader in = reader();
    return seek(in, Tags.of(field, Tags.VARINT)) ? in.varint() : 0;
  }

  byte[] bytes(int field) {
    WireReader in = reader();
    return seek(in, Tags.of(field, Tags.DELIMITED)) ? in.bytes(message.length) : new byte[0];
  }

  List<byte[]> repeated(int field) {
    List<byte[]> values = new ArrayList<>();
    WireReader in = reader();
    while (seek(in, Tags.of(field, Tags.DELIMITED))) {
      values.add(in.bytes(message.length));
    }
    return values;
  }

  private WireReader reader() {
    return new WireReader().wrap(message, 0, message.length);
  }

  private static boolean seek(WireReader in, int wanted) {
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == wanted) {
        return true;
      }
      in.skip(tag);
    }
    return false;
  }
}

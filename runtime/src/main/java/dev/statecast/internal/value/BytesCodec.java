package dev.statecast.internal.value;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;

/** A byte array, which travels whole. */
final class BytesCodec extends Codec {
  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    out.bytes((byte[]) Objects.requireNonNull(rows.object(row, field)));
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    int length = checkedLength(in, field, context);
    context.heap.charge(HeapSize.ofBytes(length), field.path);
    rows.setObject(row, field, in.bytes(length), context);
  }

  static int checkedLength(WireReader in, Field field, Context context) {
    int length = in.peekLength();
    int limit = context.limits.maxStringBytes();
    if (length > limit) {
      throw new MalformedException(
          field.path
              + " has "
              + length
              + " bytes, past the limit of "
              + limit
              + " (Limits.maxStringBytes)");
    }
    return length;
  }
}

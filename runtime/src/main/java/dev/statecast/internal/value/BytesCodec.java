package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;

/** A byte array, or a string as UTF-8. Either travels whole. */
final class BytesCodec extends Codec {
  BytesCodec() {
    super(Tags.DELIMITED);
  }

  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    Object value = Objects.requireNonNull(rows.object(row, field));
    if (value instanceof String text) {
      out.string(text);
    } else {
      out.bytes((byte[]) value);
    }
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    int length = in.peekLength();
    if (length > context.limits.maxStringBytes()) {
      throw new MalformedException(
          field.path + " has " + length + " bytes, past " + context.stringLimit());
    }
    boolean isString = field.type.kind() == WireType.Kind.STRING;
    context.heap.charge(
        isString ? HeapSize.ofString(length) : HeapSize.ofBytes(length), field.path);
    rows.setObject(row, field, isString ? in.string(length) : in.bytes(length), context);
  }
}

package dev.statecast.internal.value;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Objects;

/** UTF-8 text. */
final class StringCodec extends Codec {
  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    out.string((String) Objects.requireNonNull(rows.object(row, field)));
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    int length = BytesCodec.checkedLength(in, field, context);
    context.heap.charge(HeapSize.ofString(length), field.path);
    rows.setObject(row, field, in.string(length), context);
  }
}

package dev.statecast.internal.value;

import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** A reference, as its target's NetId or 0. */
final class ReferenceCodec extends Codec {

  ReferenceCodec() {
    super(Tags.VARINT);
  }

  @Override
  void write(WireWriter out, Rows rows, int row, Field field, int since) {
    out.varint(rows.object(row, field) instanceof Handle handle ? handle.netId : 0);
  }

  @Override
  void read(WireReader in, Rows rows, int row, Field field, Context context) {
    int netId = in.uint32();
    context.heap.charge(netId == 0 ? 0 : HeapSize.REFERENCE, field.path);
    rows.setObject(row, field, netId == 0 ? null : context.handles.ofNetId(netId), context);
  }
}

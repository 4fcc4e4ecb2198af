package dev.statecast.internal.cluster;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * A family of actors on its way to another server.
 *
 * @param isReturned whether a server that could not take it has sent it back
 */
@SuppressWarnings("ArrayRecordComponent") // Parcels are never compared.
record MigrationPayload(long epoch, boolean isReturned, List<Integer> netIds, byte[] content) {
  static MigrationPayload read(WireReader in) {
    long epoch = in.varint64();
    boolean isReturned = in.varint() != 0;
    byte[] content = in.bytes(Integer.MAX_VALUE);
    List<Integer> netIds = new ArrayList<>();
    while (in.hasMore()) {
      netIds.add(in.varint());
    }
    if (netIds.isEmpty()) {
      throw new MalformedException("a parcel holds no actor");
    }
    return new MigrationPayload(epoch, isReturned, netIds, content);
  }

  void write(WireWriter out) {
    out.varint64(epoch);
    out.varint(isReturned ? 1 : 0);
    out.bytes(content);
    netIds.forEach(out::varint);
  }
}

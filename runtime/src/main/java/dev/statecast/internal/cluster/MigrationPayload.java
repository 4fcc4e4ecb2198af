package dev.statecast.internal.cluster;

import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;

/**
 * A family of actors on its way to another server.
 *
 * @param isReturned whether a server that could not take it has sent it back
 * @param content see {@link PayloadCodec}
 * @param metadata travels in a message of its own
 */
@SuppressWarnings("ArrayRecordComponent") // Payloads are never compared.
record MigrationPayload(
    long epoch,
    boolean isReturned,
    byte[] content,
    List<Integer> netIds,
    MigrationMetadata metadata) {
  static MigrationPayload read(WireReader in, MigrationMetadata metadata) {
    long epoch = in.varint64();
    boolean isReturned = in.varint() != 0;
    byte[] content = in.bytes(Integer.MAX_VALUE);
    List<Integer> netIds = OtherServer.readEach(in, WireReader::varint);
    if (netIds.isEmpty()) {
      throw new MalformedException("a parcel holds no actor");
    }
    return new MigrationPayload(epoch, isReturned, content, netIds, metadata);
  }

  void write(WireWriter out) {
    out.varint64(epoch);
    out.varint(isReturned ? 1 : 0);
    out.bytes(content);
    netIds.forEach(out::varint);
  }

  MigrationPayload returned(long newEpoch) {
    return new MigrationPayload(newEpoch, true, content, netIds, metadata);
  }
}

package dev.statecast.internal.identity;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * A family as it was when it migrated away.
 *
 * @param root the identity of its root
 * @param isConfirmed whether the taker is known to have received it
 */
record MigrationBackup(
    ActorIdentity root,
    int taker,
    long takerIncarnation,
    long giverIncarnation,
    long epoch,
    boolean isConfirmed,
    FamilySnapshot snapshot) {
  private static final int OVERHEAD_BYTES = 600;
  private static final int BYTES_PER_KEY = 120;

  static MigrationBackup read(WireReader in, List<String> descriptions) {
    int description = in.varint();
    if (description < 0 || description >= descriptions.size()) {
      throw new MalformedException("a departure has no description");
    }
    return new MigrationBackup(
        ActorIdentity.read(in),
        in.varint(),
        in.fixed64(),
        in.fixed64(),
        in.varint64(),
        in.varint() != 0,
        new FamilySnapshot(
            descriptions.get(description),
            in.bytes(Integer.MAX_VALUE),
            in.bytes(Integer.MAX_VALUE),
            new LinkedHashSet<>(ActorIdentity.readKeys(in, Integer.MAX_VALUE))));
  }

  void write(WireWriter out, int description) {
    out.varint(description);
    root.write(out);
    out.varint(taker);
    out.fixed64(takerIncarnation);
    out.fixed64(giverIncarnation);
    out.varint64(epoch);
    out.varint(isConfirmed ? 1 : 0);
    out.bytes(snapshot.head());
    out.bytes(snapshot.actors());
    ActorIdentity.writeKeys(out, snapshot.abroad());
  }

  MigrationBackup confirmed() {
    return new MigrationBackup(
        root, taker, takerIncarnation, giverIncarnation, epoch, true, snapshot);
  }

  int heapBytes() {
    int saved = snapshot.head().length + snapshot.actors().length;
    return OVERHEAD_BYTES + saved + BYTES_PER_KEY * snapshot.abroad().size();
  }
}

package dev.statecast.internal.world;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A peer that is a server of a cluster, as a client or another server knows it. */
final class Shard {
  final int id;

  /** Of these two, one is set: the first on a client, the second on a server. */
  final @Nullable ServerGroup group;

  final @Nullable Sibling sibling;

  /**
   * Its logical clock in its last frame. A handover's epoch is above every clock at which the giver
   * had the actor, and below every one at which the taker has it.
   */
  long clock;

  /** By giver, the epoch of the last parcel that it has taken. */
  final Map<Integer, Long> taken = new HashMap<>();

  Shard(int id, @Nullable ServerGroup group, @Nullable Sibling sibling) {
    this.id = id;
    this.group = group;
    this.sibling = sibling;
  }

  void readMarks(WireReader in) {
    clock = in.varint64();
    while (in.hasMore()) {
      taken.put(in.varint(), in.varint64());
      if (taken.size() > Atlas.MAX_SERVERS) {
        throw new MalformedException("marks of more than " + Atlas.MAX_SERVERS + " servers");
      }
    }
  }
}

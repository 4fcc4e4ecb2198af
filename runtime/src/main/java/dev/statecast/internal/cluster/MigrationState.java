package dev.statecast.internal.cluster;

import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a world knows of one actor's way among the servers of a cluster. */
public final class MigrationState {
  static final Attachments.Key<MigrationState> KEY = new Attachments.Key<>();

  /** A handover: the server that gave the actor away, and the epoch. */
  record Hop(int giver, long epoch) {
    static List<Hop> readAll(WireReader in) {
      List<Hop> hops = new ArrayList<>();
      while (in.hasMore()) {
        hops.add(new Hop(in.varint(), in.varint64()));
        if (hops.size() > ServerSet.MAX_SERVERS) {
          throw new MalformedException(
              "a trail of more than " + ServerSet.MAX_SERVERS + " servers");
        }
      }
      return hops;
    }

    static byte[] writeAll(List<Hop> hops) {
      WireWriter out = new WireWriter();
      for (Hop hop : hops) {
        out.varint(hop.giver);
        out.varint64(hop.epoch);
      }
      return out.toByteArray();
    }
  }

  /** On a replica: its upstream's clock when it last entered. The higher epoch wins. */
  long epoch;

  /** On a replica: the handover that it is in the middle of, and the server that is to send it. */
  @Nullable Hop underway;

  int destination;

  /** On a replica: this world's last reliable call on it, and the link that this took. */
  long lastCall;

  @Nullable Peer lastCallVia;

  /** On the authority: each server's last handover of it, oldest first. */
  List<Hop> trail = List.of();

  long arrivedNanos;

  /** On the authority: by caller, the serial number of the last call that has had its turn. */
  final Map<UUID, Long> lastCalls = new HashMap<>();

  long nextOfferNanos;

  static MigrationState of(ActorRecord record) {
    return record.relations().getOrCreate(KEY, MigrationState::new);
  }

  /** Whether an actor has come from another server, where its first send was. */
  public static boolean hasCrossed(ActorRecord record) {
    MigrationState migration = record.get(KEY);
    return migration != null && migration.arrivedNanos != 0;
  }
}

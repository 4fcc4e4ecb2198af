package dev.statecast.internal.world;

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
final class Journey {
  /** A handover: the server that gave the actor away, and the epoch. */
  record Leg(int giver, long epoch) {
    static List<Leg> readAll(WireReader in) {
      List<Leg> legs = new ArrayList<>();
      while (in.hasMore()) {
        legs.add(new Leg(in.varint(), in.varint64()));
        if (legs.size() > Atlas.MAX_SERVERS) {
          throw new MalformedException("a trail of more than " + Atlas.MAX_SERVERS + " servers");
        }
      }
      return legs;
    }

    static byte[] writeAll(List<Leg> legs) {
      WireWriter out = new WireWriter();
      for (Leg leg : legs) {
        out.varint(leg.giver);
        out.varint64(leg.epoch);
      }
      return out.toByteArray();
    }
  }

  /** On a replica: its upstream's clock when it last entered. The higher epoch wins. */
  long epoch;

  /** On a replica: the handover that it is in the middle of, and the server that is to send it. */
  @Nullable Leg underway;

  int destination;

  /** On a replica: this world's last reliable call on it, and the link that this took. */
  long lastCall;

  @Nullable Peer lastCallVia;

  /** On the authority: each server's last handover of it, oldest first. */
  List<Leg> trail = List.of();

  long arrivedNanos;

  /** On the authority: by caller, the serial number of the last call that has had its turn. */
  final Map<UUID, Long> lastCalls = new HashMap<>();

  long nextOfferNanos;

  static Journey of(Entry entry) {
    Ties ties = entry.ties();
    if (ties.journey == null) {
      ties.journey = new Journey();
    }
    return ties.journey;
  }

  static boolean isUnderway(Entry entry) {
    return entry.journey() != null && entry.journey().underway != null;
  }
}

package dev.statecast.internal.cluster;

import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a world knows of one actor's migrations among the servers of a cluster. */
public final class MigrationState {
  static final Attachments.Key<MigrationState> KEY = new Attachments.Key<>();

  /** Above this many, the callers of an actor are checked for those that have gone. */
  private static final int FEW_CALLERS = 64;

  /** One migration: the server that gave the actor away, and the epoch. */
  record Hop(int giver, long epoch) {
    static List<Hop> readAll(byte[] bytes) {
      List<Hop> hops = new ArrayList<>();
      for (WireReader in = WireReader.of(bytes); in.hasMore(); ) {
        hops.add(new Hop(in.varint(), in.varint64()));
        ServerSet.checkCount(hops.size(), "a trail of");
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

  /** On a replica: this world's last reliable call on it, and the link that the call took. */
  long lastCall;

  @Nullable Peer lastCallVia;

  /** On a replica: by link, the last call that took it before a later call took another. */
  final Map<Peer, Long> formerRoutes = new HashMap<>(0);

  /** On the authority: the last hop from each server that has had it, oldest first. */
  List<Hop> trail = List.of();

  /** On the authority: by caller, the serial number of the last call that has had its turn. */
  final Map<UUID, Long> lastCalls = new HashMap<>();

  long arrivedNanos;
  long nextOfferNanos;

  static MigrationState of(ActorRecord record) {
    return record.relations().getOrCreate(KEY, MigrationState::new);
  }

  /** Whether an actor has come from another server, where its first send was. */
  public static boolean hasMigrated(ActorRecord record) {
    MigrationState migration = record.get(KEY);
    return migration != null && migration.arrivedNanos != 0;
  }

  long lastCallOf(UUID caller) {
    return lastCalls.getOrDefault(caller, 0L);
  }

  /** Counts a call as run. Returns false if a later one of its caller has run already. */
  boolean takeTurn(WaitingCalls.Arrival arrival, Roster roster) {
    boolean isInOrder = arrival.call().serial > lastCallOf(arrival.caller());
    if (isInOrder && lastCalls.put(arrival.caller(), arrival.call().serial) == null) {
      forgetGoneCallers(roster);
    }
    return isInOrder;
  }

  void forgetGoneCallers(Roster roster) {
    if (lastCalls.size() > FEW_CALLERS) {
      lastCalls.keySet().removeIf(key -> roster.client(key) == null && !roster.isServer(key));
    }
  }
}

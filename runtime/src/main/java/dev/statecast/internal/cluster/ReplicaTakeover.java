package dev.statecast.internal.cluster;

import dev.statecast.DespawnReason;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.ExpiringMap;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.FrameApplier;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.wire.WireReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replica whole while its actor migrates, whichever server's frame comes first. If the
 * taker's does, its higher epoch takes the replica over. If the giver's does, the replica is in
 * transit until the taker has sent a frame from after the migration.
 */
final class ReplicaTakeover implements ReplicaHook, CallRouter {
  private record Transit(int giver, int taker, long epoch) {}

  private record Removal(int server, long epoch) {}

  /** Null on a client. */
  @Nullable Roster roster;

  /** The replicas that have gone lately, which a slower server's old frame must not bring back. */
  final ExpiringMap<Removal> removals;

  private final Actors actors;
  private final Replicas replicas;
  private final FrameApplier applier;

  /** By server, its latest link. */
  private final Map<Integer, Peer> links = new HashMap<>();

  private final Map<ActorRecord, Transit> inTransit = new LinkedHashMap<>();

  ReplicaTakeover(Environment env, Actors actors, Replicas replicas, FrameApplier applier) {
    this.actors = actors;
    this.replicas = replicas;
    this.applier = applier;
    removals = new ExpiringMap<>(env);
  }

  void addLink(Peer peer) {
    links.put(peer.expectedId, peer);
  }

  /** The link to a server that is open or opening, or null. */
  @Nullable Peer link(int server) {
    Peer peer = links.get(server);
    return peer == null || peer.closeReason() != null || peer.reaped ? null : peer;
  }

  /** Takes the two messages that bear on how the rest of their frame is read. */
  @Override
  public boolean takesOnReading(Peer from, Call call) {
    ClusterMessage kind = call.kind == CallKind.NOTE ? ClusterMessage.of(call.number) : null;
    ServerLink link = ServerLink.of(from);
    if (link == null || (kind != ClusterMessage.CLOCK && kind != ClusterMessage.MOVED)) {
      return false;
    }
    WireReader in = WireReader.of(call.values);
    if (kind == ClusterMessage.CLOCK) {
      link.readClock(in, roster);
      return true;
    }
    ActorRecord record = actors.present(in.varint());
    int taker = in.varint();
    MigrationState.Hop hop = new MigrationState.Hop(link.id, in.varint64());
    // From any server: one may have had the actor and passed it on without ever sending it here.
    if (record != null && isFromCluster(record) && hop.epoch() > MigrationState.of(record).epoch) {
      await(record, hop, taker);
    }
    return true;
  }

  void await(ActorRecord record, MigrationState.Hop hop, int taker) {
    MigrationState.of(record).epoch = hop.epoch();
    actors.queueIfSteady(record);
    Objects.requireNonNull(record.replica).isInTransit = true;
    inTransit.put(record, new Transit(hop.giver(), taker, hop.epoch()));
  }

  void arrived(ActorRecord record) {
    if (record.replica != null) {
      record.replica.isInTransit = false;
    }
    inTransit.remove(record);
  }

  /** Has a replica follow the server that sends it, unless the enter is older than its epoch. */
  @Override
  public boolean mayEnter(Peer peer, int netId, @Nullable ActorRecord record) {
    ServerLink from = ServerLink.require(peer);
    if (record == null || !record.isPresent()) {
      Removal removal = removals.get(netId);
      return removal == null || removal.server == from.id || from.clock >= removal.epoch;
    } else if (!isFromCluster(record) || record.model().fixedNetId != 0) {
      return true;
    }
    Replica replica = Objects.requireNonNull(record.replica);
    MigrationState migration = MigrationState.of(record);
    if (replica.upstream != peer || replica.isInTransit) {
      if (from.clock <= migration.epoch) {
        return false;
      }
      replica.upstream.replicaCount--;
      peer.replicaCount++;
      actors.queueIfSteady(record);
      replica.restart(peer);
      arrived(record);
    }
    migration.epoch = from.clock;
    return true;
  }

  @Override
  public void created(Peer server, ActorRecord replica) {
    MigrationState.of(replica).epoch = ServerLink.require(server).clock;
  }

  @Override
  public void departed(Peer server, ActorRecord record) {
    DespawnReason reason = Objects.requireNonNull(record.replica).reason;
    if (reason != DespawnReason.DISCONNECTED && record.model().fixedNetId == 0) {
      removals.put(record.netId, new Removal(server.expectedId, MigrationState.of(record).epoch));
    }
  }

  /** Ends the replicas that their taker has not sent, and never will. */
  void maintain() {
    if (!inTransit.isEmpty()) {
      int leavingBefore = replicas.leaving.size();
      inTransit.forEach(this::endIfLost);
      inTransit.keySet().removeIf(record -> !record.isPresent());
      if (replicas.leaving.size() > leavingBefore) {
        applier.apply();
      }
    }
    removals.expire();
  }

  private void endIfLost(ActorRecord record, Transit transit) {
    Peer taker = link(transit.taker);
    if (!record.isPresent()) {
      return;
    } else if (isSelf(transit.taker)) {
      // The payload comes in the same frame as the news of the migration, so it was sent back.
      replicas.depart(record, DespawnReason.LEFT_VIEW);
    } else if (taker != null
        && ServerLink.require(taker).takenFrom(transit.giver) >= transit.epoch) {
      replicas.depart(record, DespawnReason.LEFT_VIEW);
    } else if (taker == null || (link(transit.giver) == null && !isSelf(transit.giver))) {
      // If the giver has died, its payload may have died with it.
      replicas.depart(record, DespawnReason.DISCONNECTED);
    }
  }

  private boolean isSelf(int server) {
    return roster != null && roster.id == server;
  }

  private static boolean isFromCluster(ActorRecord record) {
    return record.replica != null && record.replica.upstream.sharesActors;
  }
}

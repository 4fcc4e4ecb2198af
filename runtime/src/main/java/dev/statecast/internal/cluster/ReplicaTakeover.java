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
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replica whole while its actor changes servers, whichever server's frame comes first. If
 * the new one's does, the higher epoch takes the replica over. If the old one's does, the replica
 * waits until the new one has sent a frame from after the handover.
 */
final class ReplicaTakeover implements ReplicaHook, CallRouter {
  private record Removal(int server, long epoch) {}

  private final Actors actors;
  private final Replicas replicas;
  private final FrameApplier applier;

  /** This world's id as a server of the cluster; -1 on a client. */
  private int ownId = -1;

  private BiConsumer<ClusterServer, ServerLink> onMarks = (server, marks) -> {};

  /** By server, the link that is open or opening. */
  private final Map<Integer, Peer> links = new HashMap<>();

  private final Set<ActorRecord> underway = new LinkedHashSet<>();

  /** The replicas that have gone lately, which a slower server's old frame must not bring back. */
  private final ExpiringMap<Removal> removals;

  ReplicaTakeover(Environment env, Actors actors, Replicas replicas, FrameApplier applier) {
    this.actors = actors;
    this.replicas = replicas;
    this.applier = applier;
    removals = new ExpiringMap<>(env);
  }

  /** Makes this world one of the servers, which hears of each other's marks. */
  void joinAs(int server, BiConsumer<ClusterServer, ServerLink> marksListener) {
    ownId = server;
    onMarks = marksListener;
  }

  void addLink(Peer peer, ServerLink serverLink) {
    serverLink.attachTo(peer);
    links.put(serverLink.id, peer);
  }

  /** Null if there is none, or it has closed. */
  @Nullable Peer link(int server) {
    Peer peer = links.get(server);
    return peer == null || peer.closeReason() != null || peer.reaped ? null : peer;
  }

  /** Takes a note that bears on how the rest of its frame is read, or returns false. */
  @Override
  public boolean takesOnReading(Peer from, Call call) {
    ClusterMessage note = call.kind == CallKind.NOTE ? ClusterMessage.of(call.number) : null;
    ServerLink serverLink = ServerLink.of(from);
    if (serverLink == null || (note != ClusterMessage.MARKS && note != ClusterMessage.MOVED)) {
      return false;
    }
    WireReader in = WireReader.of(call.values);
    if (note == ClusterMessage.MARKS) {
      serverLink.readMarks(in);
      if (serverLink.server != null) {
        onMarks.accept(serverLink.server, serverLink);
      }
      return true;
    }
    ActorRecord record = actors.record(in.varint());
    int destination = in.varint();
    MigrationState.Hop hop = new MigrationState.Hop(serverLink.id, in.varint64());
    // From any server: one may have had the actor and passed it on without ever sending it here.
    if (record != null
        && record.isPresent()
        && record.replica != null
        && record.replica.upstream.sharesActors
        && hop.epoch() > MigrationState.of(record).epoch) {
      await(record, hop, destination);
    }
    return true;
  }

  void await(ActorRecord record, MigrationState.Hop hop, int destination) {
    MigrationState migration = MigrationState.of(record);
    migration.epoch = hop.epoch();
    actors.queueIfSteady(record);
    migration.underway = hop;
    Objects.requireNonNull(record.replica).isInTransit = true;
    migration.destination = destination;
    underway.add(record);
  }

  /**
   * Has an actor's replica, if it has one, follow the server in whose channel it enters. Returns
   * false if the enter is older than what is known of the actor.
   */
  @Override
  public boolean mayEnter(Peer peer, int netId, @Nullable ActorRecord record) {
    ServerLink from = Objects.requireNonNull(ServerLink.of(peer));
    if (record == null || !record.isPresent()) {
      Removal removal = removals.get(netId);
      return removal == null || removal.server == from.id || from.clock >= removal.epoch;
    }
    Replica replica = record.replica;
    if (replica == null || !replica.upstream.sharesActors || record.model().fixedNetId != 0) {
      return true;
    }
    MigrationState migration = MigrationState.of(record);
    if (replica.upstream != peer || migration.underway != null) {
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

  /** The next cluster that this world joins may count from the start. */
  void forgetEpochs() {
    removals.clear();
  }

  void arrived(ActorRecord record) {
    MigrationState.of(record).underway = null;
    if (record.replica != null) {
      record.replica.isInTransit = false;
    }
    underway.remove(record);
  }

  @Override
  public void created(Peer server, ActorRecord replica) {
    MigrationState.of(replica).epoch = Objects.requireNonNull(ServerLink.of(server)).clock;
  }

  @Override
  public void departed(Peer server, ActorRecord record) {
    if (Objects.requireNonNull(record.replica).reason != DespawnReason.DISCONNECTED
        && record.model().fixedNetId == 0) {
      removals.put(record.netId, new Removal(server.expectedId, MigrationState.of(record).epoch));
    }
  }

  /** Ends the replicas that their new server has not sent, and never will. */
  void maintain() {
    if (links.isEmpty()) {
      return;
    }
    boolean any = false;
    for (Iterator<ActorRecord> each = underway.iterator(); each.hasNext(); ) {
      ActorRecord record = each.next();
      DespawnReason reason = record.isPresent() ? reasonToEnd(MigrationState.of(record)) : null;
      if (reason != null) {
        replicas.depart(record, reason);
        any = true;
      }
      if (!record.isPresent()) {
        each.remove();
      }
    }
    if (any) {
      applier.apply();
    }
    removals.expire();
  }

  private @Nullable DespawnReason reasonToEnd(MigrationState migration) {
    MigrationState.Hop hop = Objects.requireNonNull(migration.underway);
    if (migration.destination == ownId) {
      // The parcel comes in the same frame as the note, so it was sent back.
      return DespawnReason.LEFT_VIEW;
    }
    Peer next = link(migration.destination);
    if (next == null) {
      return DespawnReason.DISCONNECTED;
    }
    long taken = Objects.requireNonNull(ServerLink.of(next)).taken.getOrDefault(hop.giver(), 0L);
    if (taken >= hop.epoch()) {
      return DespawnReason.LEFT_VIEW;
    }
    // If the giver has died, its parcel may have died with it.
    boolean giverLives = link(hop.giver()) != null || hop.giver() == ownId;
    return giverLives ? null : DespawnReason.DISCONNECTED;
  }
}

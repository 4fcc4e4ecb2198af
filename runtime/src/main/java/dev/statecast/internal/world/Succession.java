package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.internal.wire.WireReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replica whole while its actor changes servers, whichever server's frame comes first. If
 * the new one's does, the higher epoch takes the replica over. If the old one's does, the replica
 * waits until the new one has sent a frame from after the handover.
 */
final class Succession {
  private record Farewell(int server, long epoch) {}

  private final Engine engine;

  /** By server, the link that is open or opening. */
  private final Map<Integer, Peer> links = new HashMap<>();

  private final Set<Entry> underway = new LinkedHashSet<>();

  /** The replicas that have gone lately, which a slower server's old frame must not bring back. */
  private final Lately<Farewell> farewells;

  Succession(Engine engine) {
    this.engine = engine;
    farewells = new Lately<>(engine);
  }

  void addLink(Peer peer, Shard shard) {
    peer.shard = shard;
    links.put(shard.id, peer);
  }

  /** Null if there is none, or it has closed. */
  @Nullable Peer link(int server) {
    Peer peer = links.get(server);
    return peer == null || peer.closeReason() != null || peer.reaped ? null : peer;
  }

  /** Takes a note that bears on how the rest of its frame is read, or returns false. */
  boolean read(Peer from, Call call) {
    Note note = Note.of(call);
    Shard shard = from.shard;
    if (shard == null || (note != Note.MARKS && note != Note.MOVED)) {
      return false;
    }
    WireReader in = Note.read(call.values);
    if (note == Note.MARKS) {
      shard.readMarks(in);
      if (shard.sibling != null) {
        Objects.requireNonNull(engine.cluster).takeMarks(shard.sibling, shard);
      }
      return true;
    }
    Entry entry = engine.actors.entry(in.varint());
    int destination = in.varint();
    Journey.Leg leg = new Journey.Leg(shard.id, in.varint64());
    // From any server: one may have had the actor and passed it on without ever sending it here.
    if (entry != null
        && entry.isPresent()
        && entry.replica != null
        && entry.replica.upstream.shard != null
        && leg.epoch() > Journey.of(entry).epoch) {
      await(entry, leg, destination);
    }
    return true;
  }

  void await(Entry entry, Journey.Leg leg, int destination) {
    Journey journey = Journey.of(entry);
    journey.epoch = leg.epoch();
    engine.actors.stir(entry);
    journey.underway = leg;
    journey.destination = destination;
    underway.add(entry);
  }

  /**
   * Has an actor's replica, if it has one, follow the server in whose channel it enters. Returns
   * false if the enter is older than what is known of the actor.
   */
  boolean follow(Peer peer, Shard from, int netId, @Nullable Entry entry) {
    if (entry == null || !entry.isPresent()) {
      Farewell farewell = farewells.get(netId);
      return farewell == null || farewell.server == from.id || from.clock >= farewell.epoch;
    }
    Replica replica = entry.replica;
    if (replica == null || replica.upstream.shard == null || entry.model().fixedNetId != 0) {
      return true;
    }
    Journey journey = Journey.of(entry);
    if (replica.upstream != peer || journey.underway != null) {
      if (from.clock <= journey.epoch) {
        return false;
      }
      replica.upstream.replicaCount--;
      peer.replicaCount++;
      engine.actors.stir(entry);
      replica.restart(peer);
      arrived(entry);
    }
    journey.epoch = from.clock;
    return true;
  }

  /** The next cluster that this world joins may count from the start. */
  void forgetEpochs() {
    farewells.clear();
  }

  void arrived(Entry entry) {
    Journey.of(entry).underway = null;
    underway.remove(entry);
  }

  void departed(Entry entry, Replica replica) {
    Shard shard = replica.upstream.shard;
    if (shard != null
        && replica.reason != DespawnReason.DISCONNECTED
        && entry.model().fixedNetId == 0) {
      farewells.put(entry.netId, new Farewell(shard.id, Journey.of(entry).epoch));
    }
  }

  /** Ends the replicas that their new server has not sent, and never will. */
  void maintain() {
    if (links.isEmpty()) {
      return;
    }
    boolean any = false;
    for (Iterator<Entry> each = underway.iterator(); each.hasNext(); ) {
      Entry entry = each.next();
      DespawnReason reason = entry.isPresent() ? reasonToEnd(Journey.of(entry)) : null;
      if (reason != null) {
        engine.replicas.depart(entry, reason);
        any = true;
      }
      if (!entry.isPresent()) {
        each.remove();
      }
    }
    if (any) {
      engine.applier.apply();
    }
    farewells.expire();
  }

  private @Nullable DespawnReason reasonToEnd(Journey journey) {
    Journey.Leg leg = Objects.requireNonNull(journey.underway);
    if (engine.cluster != null && journey.destination == engine.cluster.id) {
      // The parcel comes in the same frame as the note, so it was sent back.
      return DespawnReason.LEFT_VIEW;
    }
    Peer next = link(journey.destination);
    if (next == null) {
      return DespawnReason.DISCONNECTED;
    }
    long taken = Objects.requireNonNull(next.shard).taken.getOrDefault(leg.giver(), 0L);
    if (taken >= leg.epoch()) {
      return DespawnReason.LEFT_VIEW;
    }
    // If the giver has died, its parcel may have died with it.
    boolean giverLives =
        link(leg.giver()) != null || (engine.cluster != null && leg.giver() == engine.cluster.id);
    return giverLives ? null : DespawnReason.DISCONNECTED;
  }
}

package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which replicas come and go. {@link FrameApplier} then makes and removes their objects.
 */
final class Replicas {
  final List<Entry> arriving = new ArrayList<>();
  final List<Entry> leaving = new ArrayList<>();

  private final Engine engine;

  Replicas(Engine engine) {
    this.engine = engine;
  }

  /** The replica for an actor that enters a peer's channel, or null if it is not to have one. */
  @Nullable Entry admit(Peer peer, int netId, int classNumber) {
    ClassModel model = peer.classOf(classNumber);
    if (model == null || !engine.acceptance.admits(peer, netId, model)) {
      return null;
    }
    Entry entry = engine.actors.entry(netId);
    if (peer.shard != null && !engine.succession.follow(peer, peer.shard, netId, entry)) {
      return null;
    } else if (entry != null && entry.isPresent()) {
      if (entry.replica == null || entry.replica.upstream != peer || entry.lent) {
        return null;
      } else if (entry.model() == model) {
        return entry;
      }
      depart(entry, DespawnReason.DESTROYED);
    }
    if (++peer.replicaCount > engine.limits.maxActorsPerClient() && !peer.isTrusted()) {
      throw new MalformedException(
          "more than "
              + engine.limits.maxActorsPerClient()
              + " actors (Limits.maxActorsPerClient)");
    }
    entry = create(peer, netId, classNumber, model);
    peer.actorMemory.addSpawned(entry);
    return entry;
  }

  Entry create(Peer peer, int netId, int classNumber, ClassModel model) {
    Entry entry = new Entry(netId, engine.actors.table(model));
    entry.replica =
        new Replica(
            peer, peer.schema == null ? model.views : peer.schema.viewsOf(classNumber, model));
    engine.actors.add(entry);
    engine.actors.queue(entry, entry.replica);
    if (peer.shard != null) {
      Journey.of(entry).epoch = peer.shard.clock;
    }
    peer.hasSpawned = true;
    arriving.add(entry);
    return entry;
  }

  /** Draws the conclusions from the channels that a replica is in once a frame's moves are read. */
  void settleMembership(Entry entry) {
    Replica replica = Objects.requireNonNull(entry.replica);
    if (!entry.isPresent()) {
      return;
    } else if (!replica.isInAnyChannel()) {
      depart(entry, DespawnReason.LEFT_VIEW);
      return;
    }
    if (replica.isIn(Fanout.PRIVATE_ID) != replica.appliedOwned) {
      engine.actors.queue(entry, replica);
    }
    Shard shard = replica.upstream.shard;
    if (shard != null && shard.group != null && replica.isIn(Fanout.PRIVATE_ID)) {
      shard.group.main = replica.upstream;
    }
    boolean owned = replica.isIn(Fanout.PRIVATE_ID) || replica.isIn(Fanout.LOAN_ID);
    if (owned != replica.owned) {
      replica.owned = owned;
      replica.ownerChanged = true;
      engine.actors.queue(entry, replica);
      if (!owned) {
        forgetSecrets(entry);
      }
    }
  }

  void depart(Entry entry, DespawnReason reason) {
    Replica replica = Objects.requireNonNull(entry.replica);
    engine.actors.stir(entry);
    entry.stage = Entry.Stage.LEAVING;
    entry.destroyed = reason != DespawnReason.LEFT_VIEW;
    replica.reason = reason;
    replica.upstream.replicaCount--;
    leaving.add(entry);
    engine.succession.departed(entry, replica);
  }

  void departAllFrom(Peer peer) {
    // A bad frame may have named some as destroyed, and none of a bad frame counts.
    for (Entry entry : leaving) {
      Objects.requireNonNull(entry.replica).reason = DespawnReason.DISCONNECTED;
    }
    if (peer.replicaCount == 0) {
      return;
    }
    List<Entry> entries = engine.actors.entries();
    entries.removeIf(
        entry ->
            entry.replica == null
                || entry.replica.upstream != peer
                || !entry.isPresent()
                || Journey.isUnderway(entry));
    entries.sort(Comparator.comparingInt(entry -> entry.netId));
    entries.forEach(entry -> depart(entry, DespawnReason.DISCONNECTED));
  }

  private void forgetSecrets(Entry entry) {
    for (LayerView view : entry.views()) {
      for (Field field : view.ownerFields) {
        Condition condition = view.condition(field);
        if (condition == Condition.OWNER_ONLY || condition == Condition.INITIAL_OR_OWNER) {
          entry.layer(view.layer).setZero(entry.row, field, engine.context);
        }
      }
    }
  }
}

package dev.statecast.internal.receive;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.state.SteadyReplicas;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a decoded frame to the game's objects: creates, writes values, runs the spawn and change
 * callbacks, delivers the calls, and last removes. Whatever the game throws, the rest is done.
 */
public record FrameApplier(
    Environment env,
    Actors actors,
    ReferenceTracker targets,
    Factories factories,
    Callbacks callbacks,
    Authority authority,
    Inbox inbox,
    Replicas replicas,
    PropertyWriter writer) {
  /** Applies what has changed between frames. */
  public void apply() {
    if (env.context.assets.takeGrowth()) {
      MissingAssets.retry(actors, replicas.arriving);
    }
    apply(null);
  }

  /** Applies the frame that has just been decoded. */
  void apply(@Nullable Peer sender) {
    env.failures.sender = sender;
    try {
      applyChanges(sender);
    } finally {
      env.failures.sender = null;
    }
  }

  private void applyChanges(@Nullable Peer sender) {
    List<ActorRecord> arriving = replicas.arriving;
    List<ActorRecord> updated = replicas.updated;
    List<ActorRecord> leaving = replicas.leaving;
    for (int i = 0; i < leaving.size(); i++) {
      targets.setActor(leaving.get(i).netId, null);
    }
    if (!arriving.isEmpty()) {
      new ArrivingReplicas(env, actors, targets, factories).create(arriving);
    }
    targets.tellHolders();
    if (replicas.plainChanges.isEmpty()
        && actors.unapplied.isEmpty()
        && leaving.isEmpty()
        && inbox.isEmpty()) {
      authority.absentReferences.settle();
      if (sender == null) {
        writer.keyed.refill(null);
      }
      targets.sweep();
      return;
    }
    writeValues();
    writer.keyed.refill(sender);
    env.context.stamp++;
    replicas.hooks.forEach(ReplicaHook::afterWriting);
    authority.leavingTargets.keepReferencesTo(leaving);
    authority.absentReferences.settle();
    for (int i = 0; i < arriving.size(); i++) {
      if (arriving.get(i).actor != null) {
        callbacks.spawned.run(arriving.get(i), null);
      }
    }
    arriving.clear();
    writer.previous.runOnChange();
    for (int i = 0; i < updated.size(); i++) {
      callbacks.updated.run(updated.get(i), null);
    }
    updated.clear();
    replicas.hooks.forEach(ReplicaHook::afterCallbacks);
    if (!inbox.isEmpty()) {
      inbox.deliver(/* removesActors= */ !leaving.isEmpty());
      // A call may name a replica that is leaving, and the game may have kept it.
      authority.leavingTargets.keepReferencesTo(leaving);
    }
    remove(leaving);
    targets.sweep();
  }

  private void writeValues() {
    List<ActorRecord> updated = callbacks.updated.isEmpty() ? null : replicas.updated;
    replicas.plainChanges.write(updated);
    actors.appliedStamp = env.context.stamp;
    for (int i = 0; i < actors.unapplied.size(); i++) {
      ActorRecord record = actors.unapplied.get(i);
      Replica replica = record.replica;
      if (replica == null || !record.isPresent()) {
        continue;
      }
      replica.appliedOwned = replica.isIn(ChannelState.PRIVATE_ID);
      boolean wrote = writer.write(record, replica) && record.actor != null;
      if (wrote && updated != null && record.stage == ActorRecord.Stage.LIVE) {
        updated.add(record);
      }
      record.stage = ActorRecord.Stage.LIVE;
      replica.queued = false;
      replica.ownerChanged = false;
      replica.rewrites = false;
      replica.rewritesReferences = false;
      replica.retried = null;
      replica.appliedStamp = env.context.stamp;
      if (((Peer) replica.upstream).encoding.isColumnar) {
        SteadyReplicas.settle(record, replica);
      }
    }
    actors.unapplied.clear();
    writer.writePostponed();
  }

  private void remove(List<ActorRecord> leaving) {
    for (int i = 0; i < leaving.size(); i++) {
      ActorRecord record = leaving.get(i);
      Replica replica = Objects.requireNonNull(record.replica);
      if (record.actor != null && !replica.isHidden) {
        callbacks.despawned.run(record, replica.reason);
      }
    }
    for (int i = 0; i < leaving.size(); i++) {
      ActorRecord record = leaving.get(i);
      authority.discard(record);
      if (record.actor != null) {
        factories.free(record);
      }
      // A channel keeps the record until its slowest subscriber has heard of the leave.
      record.actor = null;
    }
    leaving.clear();
  }
}

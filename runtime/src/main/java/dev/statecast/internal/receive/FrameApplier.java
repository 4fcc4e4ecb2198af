package dev.statecast.internal.receive;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.LeavingTargets;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings the game's objects up to the tables: creates, writes values, runs the spawn and change
 * callbacks, delivers the calls, and last removes. Whatever the game's code throws, the rest is
 * done.
 */
public final class FrameApplier {
  final PlainChanges plainChanges;
  private final Environment env;
  private final ReferenceTracker targets;
  private final Factories factories;
  private final Callbacks callbacks;
  private final AbsentReferences absentReferences;
  private final Authority authority;
  private final Inbox inbox;
  private final Replicas replicas;
  private final Actors actors;
  private final PropertyWriter writer;
  private final LeavingTargets leavingTargets;
  private final List<ActorRecord> updated = new ArrayList<>();

  public FrameApplier(
      Environment env,
      Actors actors,
      ReferenceTracker targets,
      Factories factories,
      Callbacks callbacks,
      AbsentReferences absentReferences,
      Authority authority,
      Inbox inbox,
      Replicas replicas,
      LeavingTargets leavingTargets) {
    this.env = env;
    this.actors = actors;
    this.targets = targets;
    this.factories = factories;
    this.callbacks = callbacks;
    this.absentReferences = absentReferences;
    this.authority = authority;
    this.inbox = inbox;
    this.replicas = replicas;
    writer = new PropertyWriter(env, targets, factories);
    this.leavingTargets = leavingTargets;
    plainChanges = new PlainChanges(env, actors);
  }

  /** Applies what has changed between frames. */
  public void apply() {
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
    List<ActorRecord> leaving = replicas.leaving;
    for (int i = 0; i < leaving.size(); i++) {
      targets.setActor(leaving.get(i).netId, null);
    }
    for (int i = 0; i < arriving.size(); i++) {
      create(arriving.get(i));
    }
    targets.tellHolders();
    if (plainChanges.isEmpty()
        && actors.unapplied.isEmpty()
        && leaving.isEmpty()
        && inbox.isEmpty()) {
      absentReferences.settle();
      if (sender == null) {
        writer.refillMovedKeys(null);
      }
      targets.sweep();
      return;
    }
    writeValues();
    writer.refillMovedKeys(sender);
    env.context.stamp++;
    for (ReplicaHook hook : replicas.hooks.all) {
      hook.afterWriting();
    }
    leavingTargets.keepReferencesTo(leaving);
    absentReferences.settle();
    for (int i = 0; i < arriving.size(); i++) {
      if (arriving.get(i).actor != null) {
        callbacks.spawned.run(arriving.get(i), null);
      }
    }
    arriving.clear();
    writer.runOnChange();
    for (int i = 0; i < updated.size(); i++) {
      callbacks.updated.run(updated.get(i), null);
    }
    updated.clear();
    for (ReplicaHook hook : replicas.hooks.all) {
      hook.afterCallbacks();
    }
    if (!inbox.isEmpty()) {
      inbox.deliver(/* removesActors= */ !leaving.isEmpty());
      // A call may name a replica that is leaving, and the game may have kept it.
      leavingTargets.keepReferencesTo(leaving);
    }
    remove(leaving);
    targets.sweep();
  }

  private void create(ActorRecord record) {
    Object actor = record.isPresent() ? factories.create(record) : null;
    if (actor != null) {
      actors.attach(record, actor);
      record.table.setActor(record);
      targets.setActor(record.netId, actor);
    }
  }

  private void writeValues() {
    boolean heard = !callbacks.updated.isEmpty();
    plainChanges.write();
    if (heard) {
      plainChanges.addUpdated(updated);
    }
    plainChanges.clear();
    actors.appliedStamp = env.context.stamp;
    for (int i = 0; i < actors.unapplied.size(); i++) {
      ActorRecord record = actors.unapplied.get(i);
      Replica replica = record.replica;
      if (replica == null || !record.isPresent()) {
        continue;
      }
      replica.appliedOwned = replica.isIn(ChannelState.PRIVATE_ID);
      if (writer.write(record, replica)
          && heard
          && record.actor != null
          && record.stage == ActorRecord.Stage.LIVE) {
        updated.add(record);
      }
      record.stage = ActorRecord.Stage.LIVE;
      replica.queued = false;
      replica.ownerChanged = false;
      replica.rewrites = false;
      replica.rewritesReferences = false;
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
      if (record.actor != null) {
        callbacks.despawned.run(record, Objects.requireNonNull(record.replica).reason);
      }
    }
    for (int i = 0; i < leaving.size(); i++) {
      ActorRecord record = leaving.get(i);
      authority.discard(record);
      if (record.actor != null) {
        factories.free(record);
      }
      // A channel keeps the entry until its slowest subscriber has heard of the leave.
      record.actor = null;
    }
    leaving.clear();
  }
}

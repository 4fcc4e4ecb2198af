package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings the game's objects up to the tables: creates, writes values, runs the spawn and change
 * callbacks, delivers the calls, and last removes. Whatever the game's code throws, the rest is
 * done.
 */
final class FrameApplier {
  final PlainChanges plainChanges;
  private final Engine engine;
  private final Actors actors;
  private final PropertyWriter writer;
  private final List<Entry> updated = new ArrayList<>();

  FrameApplier(Engine engine) {
    this.engine = engine;
    actors = engine.actors;
    writer = new PropertyWriter(engine);
    plainChanges = new PlainChanges(engine);
  }

  /** Applies what has changed between frames. */
  void apply() {
    apply(null);
  }

  /** Applies the frame that has just been decoded. */
  void apply(@Nullable Peer sender) {
    engine.failures.sender = sender;
    try {
      applyChanges(sender);
    } finally {
      engine.failures.sender = null;
    }
  }

  private void applyChanges(@Nullable Peer sender) {
    List<Entry> arriving = engine.replicas.arriving;
    List<Entry> leaving = engine.replicas.leaving;
    for (int i = 0; i < leaving.size(); i++) {
      engine.targets.setActor(leaving.get(i).netId, null);
    }
    for (int i = 0; i < arriving.size(); i++) {
      create(arriving.get(i));
    }
    engine.targets.tellHolders();
    if (plainChanges.isEmpty()
        && actors.unapplied.isEmpty()
        && leaving.isEmpty()
        && engine.inbox.isEmpty()) {
      engine.absentReferences.settle();
      if (sender == null) {
        writer.refillMovedKeys(null);
      }
      engine.targets.sweep();
      return;
    }
    writeValues();
    writer.refillMovedKeys(sender);
    engine.context.stamp++;
    engine.loans.added.settle();
    engine.loans.takeOffered();
    engine.leavingTargets.keepReferencesTo(leaving);
    engine.absentReferences.settle();
    for (int i = 0; i < arriving.size(); i++) {
      if (arriving.get(i).actor != null) {
        engine.callbacks.spawned.run(arriving.get(i), null);
      }
    }
    arriving.clear();
    writer.runOnChange();
    for (int i = 0; i < updated.size(); i++) {
      engine.callbacks.updated.run(updated.get(i), null);
    }
    updated.clear();
    engine.loans.announceTaken();
    if (!engine.inbox.isEmpty()) {
      engine.inbox.deliver(/* removesActors= */ !leaving.isEmpty());
      // A call may name a replica that is leaving, and the game may have kept it.
      engine.leavingTargets.keepReferencesTo(leaving);
    }
    remove(leaving);
    engine.targets.sweep();
  }

  private void create(Entry entry) {
    Object actor = entry.isPresent() ? engine.factories.create(entry) : null;
    if (actor != null) {
      actors.attach(entry, actor);
      entry.table.setActor(entry);
      engine.targets.setActor(entry.netId, actor);
    }
  }

  private void writeValues() {
    boolean heard = !engine.callbacks.updated.isEmpty();
    plainChanges.write();
    if (heard) {
      plainChanges.addUpdated(updated);
    }
    plainChanges.clear();
    actors.appliedStamp = engine.context.stamp;
    for (int i = 0; i < actors.unapplied.size(); i++) {
      Entry entry = actors.unapplied.get(i);
      Replica replica = entry.replica;
      if (replica == null || !entry.isPresent()) {
        continue;
      }
      replica.appliedOwned = replica.isIn(Fanout.PRIVATE_ID);
      if (writer.write(entry, replica)
          && heard
          && entry.actor != null
          && entry.stage == Entry.Stage.LIVE) {
        updated.add(entry);
      }
      entry.stage = Entry.Stage.LIVE;
      replica.queued = false;
      replica.ownerChanged = false;
      replica.rewrites = false;
      replica.rewritesReferences = false;
      replica.appliedStamp = engine.context.stamp;
      SteadyReplicas.settle(entry, replica);
    }
    actors.unapplied.clear();
    writer.writePostponed();
  }

  private void remove(List<Entry> leaving) {
    for (int i = 0; i < leaving.size(); i++) {
      Entry entry = leaving.get(i);
      if (entry.actor != null) {
        engine.callbacks.despawned.run(entry, Objects.requireNonNull(entry.replica).reason);
      }
    }
    for (int i = 0; i < leaving.size(); i++) {
      Entry entry = leaving.get(i);
      engine.authority.discard(entry);
      if (entry.actor != null) {
        engine.factories.free(entry);
      }
      // A channel keeps the entry until its slowest subscriber has heard of the leave.
      entry.actor = null;
    }
    leaving.clear();
  }
}

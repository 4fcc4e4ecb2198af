package dev.statecast.internal.authority;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.generated.Fields;
import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.util.Hooks;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The life of a world's own actors: spawning, owners, the diff and despawning. */
public final class Authority {
  private final Environment env;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final NetIds netIds;
  private final Peers peers;
  private final Families families;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final Actors actors;
  private final Differ differ;
  public final Components components;
  public final Hooks<ActorHook> hooks = new Hooks<>(new ActorHook[0]);

  public long diffNanos;

  /** Actors that have not been diffed yet. */
  private List<ActorRecord> fresh = new ArrayList<>();

  /**
   * For objects despawned since the last diff, the holders that no diff compares. If one is spawned
   * again, they must learn its new NetId.
   */
  private final IdentityHashMap<Object, List<ActorRecord>> formerHolders = new IdentityHashMap<>();

  /** The hidden objects that have been despawned in this tick, and may yet be put back. */
  private final IdentityHashMap<Object, Condition> formerSecrecy = new IdentityHashMap<>();

  public Authority(
      Environment env,
      Actors actors,
      Channels channels,
      ReferenceTracker targets,
      NetIds netIds,
      Journals journals,
      Peers peers,
      Families families,
      Dormancy dormancy,
      AbsentReferences absentReferences,
      int diffThreads) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.targets = targets;
    this.netIds = netIds;
    this.peers = peers;
    this.families = families;
    this.dormancy = dormancy;
    this.absentReferences = absentReferences;
    differ = new Differ(env, actors, channels, journals, diffThreads);
    components = new Components(env, actors, targets, families, dormancy, this);
  }

  public ActorRecord spawn(Object actor, @Nullable ChannelState channel) {
    env.checkNotDiffing();
    ClassModel model = env.schema.require(Objects.requireNonNull(actor, "actor").getClass());
    ReleasedComponents released = components.released;
    released.end(released.recordOf(actor));
    released.end(model.fixedNetId == 0 ? null : actors.record(model.fixedNetId));
    ActorRecord same = actors.recordOf(actor);
    ActorRecord fixed = model.fixedNetId == 0 ? null : actors.record(model.fixedNetId);
    if (same != null) {
      throw new IllegalArgumentException(same + " is already in this world");
    } else if (fixed != null) {
      throw new IllegalStateException(
          model.name
              + " has a fixed NetId and so one instance, and "
              + fixed
              + " is in this world");
    }
    int netId = model.fixedNetId != 0 ? model.fixedNetId : netIds.allocate();
    ActorRecord record = new ActorRecord(netId, actors.table(model));
    actors.attach(record, actor);
    actors.add(record);
    record.table.stampNew(record.row, env.context.stamp);
    dormancy.markAwake(record);
    targets.setActor(record.netId, actor);
    if (!formerSecrecy.isEmpty()) {
      channels.setSecrecy(record, formerSecrecy.remove(actor));
    }
    if (channel != null) {
      channels.add(record, channel);
    }
    fresh.add(record);
    List<ActorRecord> holders = formerHolders.isEmpty() ? null : formerHolders.remove(actor);
    if (holders != null) {
      holders.stream().filter(ActorRecord::isWrittenHere).forEach(dormancy::markAwake);
    }
    return record;
  }

  public boolean despawn(Object actor) {
    if (actors.recordOf(Objects.requireNonNull(actor, "actor")) == null) {
      env.checkNotDiffing();
      components.released.end(components.released.recordOf(actor));
      return false;
    }
    despawn(actors.requireMineOrDelegated(actor));
    return true;
  }

  public void setOwner(Object actor, @Nullable Connection connection) {
    env.checkNotDiffing();
    ActorRecord record = actors.requireMineOrDelegated(actor);
    if (record.parent() != null) {
      throw new IllegalArgumentException(
          record + " follows its parent's owner; set that, or set it loose first");
    }
    setOwner(record, connection == null ? null : peers.requireOpen(connection));
  }

  public @Nullable Connection owner(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return record == null ? null : record.owner();
  }

  public void setOwner(ActorRecord root, @Nullable Remote owner) {
    if (root.owner() != null) {
      root.owner().ownedRoots.remove(root);
    }
    root.setOwner(owner);
    if (owner != null) {
      owner.ownedRoots.add(root);
    }
    channels.align(root);
  }

  public void despawn(ActorRecord top) {
    env.checkNotDiffing();
    components.releaseFrom(top);
    remove(top);
  }

  /** Gives an own actor a new NetId, and returns its new record. Its children stay as they are. */
  public ActorRecord renumber(ActorRecord old) {
    ActorRecord parent = old.parent();
    Map<ActorRecord, @Nullable Condition> children = new LinkedHashMap<>();
    old.children().forEach(child -> children.put(child, child.heldAs()));
    children.keySet().forEach(child -> Families.link(child, null, Condition.SERVER_ONLY));
    Condition heldAs = old.heldAs();
    remove(old, /* ends= */ false);
    ActorRecord record = spawn(old.actor(), null);
    for (ActorHook hook : hooks.all) {
      hook.renumbered(old, record);
    }
    families.setParent(record, parent, heldAs);
    record.relations().isTransient = old.isTransient();
    children.forEach((child, audience) -> families.setParent(child, record, audience));
    families.recheck(record);
    return record;
  }

  /** Despawns an actor with all its descendants. */
  public void remove(ActorRecord top) {
    remove(top, /* ends= */ true);
  }

  private void remove(ActorRecord top, boolean ends) {
    for (ActorHook hook : hooks.all) {
      hook.despawning(top);
    }
    List<ActorRecord> family = top.family();
    for (int i = family.size() - 1; i >= 0; i--) {
      ActorRecord record = family.get(i);
      record.destroyed = true;
      Remote source = record.source();
      if (source != null && record.isDelegated) {
        source.delegatedCount--;
      } else if (source != null) {
        source.replicaCount--;
      }
      if (record.actor != null) {
        rememberForRespawn(record, record.actor);
      }
      for (int h = 0; ends && h < hooks.all.length; h++) {
        hooks.all[h].ending(record);
      }
      targets.setActor(record.netId, null);
      discard(record);
      netIds.free(record.netId);
    }
  }

  private void rememberForRespawn(ActorRecord record, Object actor) {
    ReferenceTarget target = targets.find(record.netId);
    if (target != null && target.holders != null && !target.holders.isEmpty()) {
      formerHolders.put(actor, List.copyOf(target.holders));
    }
    if (record.secrecy() != null) {
      formerSecrecy.put(actor, record.secrecy());
    }
  }

  /** Takes any actor, own or replica, out of everything that holds it. */
  public void discard(ActorRecord record) {
    noteLeaving(record);
    Remote source = record.source();
    if (source != null) {
      ((Peer) source).actorMemory.remove(record);
    }
    components.noteGone(record);
    families.detach(record);
    if (record.owner() != null) {
      record.owner().ownedRoots.remove(record);
      record.relations().owner = null;
    }
    channels.removeFromAll(record);
    targets.untrack(record);
    actors.remove(record);
    absentReferences.release(record);
  }

  void noteLeaving(ActorRecord record) {
    for (ActorHook hook : hooks.all) {
      hook.leaving(record);
    }
  }

  /** What a closed connection owned is despawned, or kept with no owner. */
  public void releaseOwned(Peer peer) {
    for (ActorRecord root : new ArrayList<>(peer.ownedRoots)) {
      if (peer.keepsActors || !root.isAtHome()) {
        setOwner(root, null);
      } else {
        despawn(root);
      }
    }
  }

  /**
   * Brings the tables up to the game's objects.
   *
   * @param endsTick false for a last frame, after which the game may still be moving components
   */
  public void diff(boolean endsTick) {
    long start = System.nanoTime();
    components.update();
    if (endsTick) {
      // Whatever the game has not put back by now is gone.
      components.released.endAll();
      if (!formerSecrecy.isEmpty()) {
        formerSecrecy.clear();
      }
    }
    targets.tellHolders();
    absentReferences.settle();
    env.diffing = true;
    try {
      diffActors();
    } finally {
      env.diffing = false;
    }
    diffNanos += System.nanoTime() - start;
  }

  private void diffActors() {
    // Frames may have been applied since the spawn, and its first values are to share one stamp.
    for (int i = 0; i < fresh.size(); i++) {
      ActorRecord record = fresh.get(i);
      if (record.stage == ActorRecord.Stage.NEW) {
        record.table.stampNew(record.row, env.context.stamp);
      }
    }
    differ.diff();
    for (int i = 0; i < fresh.size(); i++) {
      ActorRecord record = fresh.get(i);
      if (record.actor != null) {
        goLive(record);
      }
    }
    // A released component may yet come back.
    boolean wasBurst = fresh.size() > Growth.BURST;
    fresh.removeIf(record -> record.stage != ActorRecord.Stage.NEW);
    if (wasBurst) {
      fresh = new ArrayList<>(fresh);
    }
    if (!formerHolders.isEmpty()) {
      formerHolders.clear();
    }
    dormancy.afterDiff();
  }

  /** Brings one actor's rows up to its object, between two diffs. */
  public void captureNow(ActorRecord record) {
    env.diffing = true;
    try {
      for (ActorProperty property : ActorProperty.of(record, view -> view.ownerFields)) {
        record.layer(property.layer()).capture(record.row, property.field());
      }
      goLive(record);
    } finally {
      env.diffing = false;
    }
  }

  private void goLive(ActorRecord record) {
    if (record.stage == ActorRecord.Stage.NEW) {
      freeze(record);
      record.stage = ActorRecord.Stage.LIVE;
    }
  }

  /** Takes the values that peers keep from an actor's first send. */
  public void freeze(ActorRecord record) {
    if (!record.model().freezes) {
      return;
    }
    for (LayerView view : record.model().views) {
      for (Field field : view.frozenFields) {
        Rows initial = record.layer(view.layer).initial();
        // A restored actor may have been given its first values already.
        if (record.isDelegated || initial.stamp(record.row, field) == 0) {
          Fields to = RowCursor.of(initial, env.context).at(record.row);
          actors.captures.capture(record, view.layer, field, initial, to);
        }
      }
    }
    targets.track(record);
  }
}

package dev.statecast.internal.authority;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Isolation;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Hooks;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The life of a world's own actors: spawning, owners and despawning, and what precedes a diff. */
public final class Authority {
  public final Families families;
  public final Dormancy dormancy;
  public final AbsentReferences absentReferences;
  public final LeavingTargets leavingTargets;
  public final Differ differ;
  public final Components components;
  public final Hooks<ActorHook> hooks = new Hooks<>(new ActorHook[0]);
  public long diffNanos;

  /** Counts the spawns. */
  public long spawns;

  final ReferenceTracker targets;
  private final Environment env;
  private final Factories factories;
  private final Actors actors;
  private final Channels channels;
  private final NetIds netIds;
  private final Peers peers;

  /** By despawned object, the holders that no diff compares. They must hear if it comes back. */
  private final IdentityHashMap<Object, List<ActorRecord>> formerHolders = new IdentityHashMap<>();

  /** The hidden objects that have been despawned in this tick, and may yet be put back. */
  private final IdentityHashMap<Object, Condition> formerSecrecy = new IdentityHashMap<>();

  /** The classes outside the schema that have been spawned, each as a superclass. */
  private final Set<Class<?>> substituted = new HashSet<>();

  public Authority(
      Environment env,
      Actors actors,
      Channels channels,
      ReferenceTracker targets,
      NetIds netIds,
      Peers peers,
      Differ differ,
      Factories factories) {
    this.factories = factories;
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.targets = targets;
    this.netIds = netIds;
    this.peers = peers;
    this.differ = differ;
    families = new Families(env, actors, channels);
    dormancy = new Dormancy(env, actors, targets);
    absentReferences = new AbsentReferences(env, actors, targets, dormancy);
    leavingTargets = new LeavingTargets(env, actors, channels, absentReferences);
    components = new Components(env, actors, this);
  }

  public ActorRecord spawn(Object actor, @Nullable ChannelState channel) {
    Class<?> type = Objects.requireNonNull(actor, "actor").getClass();
    ClassModel model = env.schema.require(type);
    if (type != model.type && !substituted.contains(type)) {
      reportUnlessDeclared(type, model);
      substituted.add(type);
    }
    return spawn(actor, model, channel);
  }

  private void reportUnlessDeclared(Class<?> type, ClassModel model) {
    for (Class<?> each = type; each != model.type; each = each.getSuperclass()) {
      if (each.getDeclaredAnnotation(ReplicatedAsParent.class) != null) {
        return;
      }
    }
    if (Modifier.isAbstract(model.type.getModifiers())
        && !model.needsFactory()
        && !factories.has(model)) {
      throw new IllegalArgumentException(
          type.getName()
              + " cannot travel as its superclass "
              + model.type.getName()
              + ", which is abstract; make it a named class of the schema's module, or give each world a"
              + " world.factory for that superclass");
    }
    env.warnings.add(
        type.getName()
            + " travels and is saved as its superclass "
            + model.type.getName()
            + ", since "
            + env.schema.name
            + "Schema does not know it; make it a named class of the schema's module, or mark it"
            + " @ReplicatedAsParent");
  }

  /** Spawns an object as an actor of the class for which it was made. */
  public ActorRecord spawn(Object actor, ClassModel model, @Nullable ChannelState channel) {
    env.checkMayChangeActors();
    ReleasedComponents released = components.released;
    released.end(released.recordOf(actor));
    released.end(model.fixedNetId == 0 ? null : actors.record(model.fixedNetId));
    ActorRecord same = actors.recordOf(actor);
    ActorRecord fixed = model.fixedNetId == 0 ? null : actors.record(model.fixedNetId);
    if (same != null) {
      throw new IllegalArgumentException(same + " is already in this world");
    } else if (fixed != null) {
      String why = model.name + " has a fixed NetId and so one instance";
      throw new IllegalStateException(why + ", and " + fixed + " is in this world");
    }
    return spawnNew(actor, model, channel);
  }

  /** As {@link #spawn}, for an object that no world has seen, and whose NetId is free. */
  public ActorRecord spawnNew(Object actor, ClassModel model, @Nullable ChannelState channel) {
    Partition partition = channel != null ? channel.partition : env.partition;
    if (partition != null) {
      checkFits(model, partition);
    }
    spawns++;
    int netId = model.fixedNetId != 0 ? model.fixedNetId : netIds.allocate();
    ActorRecord record = new ActorRecord(netId, actors.table(model));
    actors.add(record);
    Actors.setPartition(record, partition);
    actors.attach(record, actor);
    differ.add(record);
    dormancy.markAwake(record);
    targets.setActor(record.netId, actor);
    if (!formerSecrecy.isEmpty()) {
      channels.setSecrecy(record, formerSecrecy.remove(actor));
    }
    if (channel != null) {
      channels.add(record, channel);
    }

    List<ActorRecord> holders = formerHolders.isEmpty() ? null : formerHolders.remove(actor);
    if (holders != null) {
      holders.stream().filter(ActorRecord::isWrittenHere).forEach(dormancy::markAwake);
    }
    for (ActorHook hook : hooks.all) {
      hook.spawned(record);
    }
    return record;
  }

  private static void checkFits(ClassModel model, Partition partition) {
    partition.checkOpen();
    if (model.fixedNetId != 0) {
      throw new IllegalArgumentException(
          model.name + " has a fixed NetId and so one instance, which cannot be in " + partition);
    }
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
    env.checkReplicates("setOwner");
    ActorRecord record = actors.requireMineOrDelegated(actor);
    if (record.parent() != null) {
      throw new IllegalArgumentException(
          record + " follows its parent's owner; set that, or set it loose first");
    }
    Peer owner = connection == null ? null : peers.requireOpen(connection);
    if (owner != null) {
      owner.checkMaySee(record.partition());
    }
    setOwner(record, owner);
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
    env.checkMayChangeActors();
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
    ActorRecord record = spawn(old.actor(), old.model(), null);
    hooks.forEach(hook -> hook.renumbered(old, record));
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
    for (ActorHook hook : hooks.all) {
      hook.leaving(record);
    }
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

  /** Puts the world under an isolation, for good. It must have no replica, and no owners. */
  public void isolate(Isolation isolation) {
    env.checkUndivided("keep its actors from its peers");
    components.updateDormant();
    settleComponents(/* endsReleased= */ true);
    env.isolation = isolation;
    for (ActorRecord record : actors.records()) {
      dormancy.markAwake(record);
      if (record.parent() == null) {
        channels.align(record);
      }
    }
  }

  /** Spawns the components that the game has added, and lets go of those that it has dropped. */
  public void settleComponents(boolean endsReleased) {
    components.update();
    if (endsReleased) {
      // Whatever the game has not put back by now is gone.
      components.released.endAll();
      if (!formerSecrecy.isEmpty()) {
        formerSecrecy.clear();
      }
    }
  }

  /** Brings the tables up to the objects. In mid-tick, components may still be on the move. */
  public void diff(boolean endsTick) {
    long start = System.nanoTime();
    // A partition's code causes a diff when it closes a connection.
    Partition outer = env.enter(null);
    try {
      if (env.isolation == null) {
        settleComponents(endsTick);
        targets.tellHolders();
        absentReferences.settle();
        differ.diff();
        dormancy.afterDiff();
      }
    } finally {
      env.partition = outer;
    }
    if (!formerHolders.isEmpty()) {
      formerHolders.clear();
    }
    diffNanos += System.nanoTime() - start;
  }
}

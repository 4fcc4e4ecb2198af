package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.generated.Fields;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.util.Growth;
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
  private final Engine engine;
  private final Actors actors;
  private final Publisher publisher;

  /** Actors that have not been diffed yet. */
  private List<Entry> fresh = new ArrayList<>();

  /**
   * For objects despawned since the last diff, the holders that no diff looks after. If one is
   * spawned again, they must learn its new NetId.
   */
  private final IdentityHashMap<Object, List<Entry>> formerHolders = new IdentityHashMap<>();

  /** The hidden objects that have been despawned in this tick, and may yet be put back. */
  private final IdentityHashMap<Object, Condition> formerSecrecy = new IdentityHashMap<>();

  Authority(Engine engine) {
    this.engine = engine;
    actors = engine.actors;
    publisher = new Publisher(engine);
  }

  public Entry spawn(Object actor, @Nullable Fanout channel) {
    engine.checkNotDiffing();
    ClassModel model = engine.schema.require(Objects.requireNonNull(actor, "actor").getClass());
    ReleasedComponents released = engine.components.released;
    released.end(released.entryOf(actor));
    released.end(model.fixedNetId == 0 ? null : actors.entry(model.fixedNetId));
    Entry existing = actors.entryOf(actor);
    if (existing != null) {
      throw new IllegalArgumentException(existing + " is already in this world");
    }
    existing = model.fixedNetId == 0 ? null : actors.entry(model.fixedNetId);
    if (existing != null) {
      throw new IllegalStateException(
          model.name
              + " has a fixed NetId and so one instance, and "
              + existing
              + " is in this world");
    }
    Entry entry =
        new Entry(
            model.fixedNetId != 0 ? model.fixedNetId : engine.netIds.allocate(),
            actors.table(model));
    actors.attach(entry, actor);
    actors.add(entry);
    entry.table.stampNew(entry.row, engine.context.stamp);
    engine.dormancy.rouse(entry);
    engine.targets.setActor(entry.netId, actor);
    if (!formerSecrecy.isEmpty()) {
      Secrecy.set(engine, entry, formerSecrecy.remove(actor));
    }
    if (channel != null) {
      engine.channels.add(entry, channel);
    }
    fresh.add(entry);
    List<Entry> holders = formerHolders.isEmpty() ? null : formerHolders.remove(actor);
    for (Entry holder : holders == null ? List.<Entry>of() : holders) {
      if (holder.isWrittenHere()) {
        engine.dormancy.rouse(holder);
      }
    }
    return entry;
  }

  public boolean despawn(Object actor) {
    if (actors.entryOf(Objects.requireNonNull(actor, "actor")) == null) {
      engine.checkNotDiffing();
      engine.components.released.end(engine.components.released.entryOf(actor));
      return false;
    }
    despawn(actors.requireMineOrLent(actor));
    return true;
  }

  public void setOwner(Object actor, @Nullable Connection connection) {
    engine.checkNotDiffing();
    Entry entry = actors.requireMineOrLent(actor);
    if (entry.parent() != null) {
      throw new IllegalArgumentException(
          entry + " follows its parent's owner; set that, or set it loose first");
    }
    setOwner(entry, connection == null ? null : engine.network.requireOpen(connection));
  }

  public @Nullable Connection owner(Object actor) {
    Entry entry = actors.entryOf(actor);
    return entry == null ? null : entry.owner();
  }

  void setOwner(Entry root, @Nullable Peer owner) {
    if (root.owner() != null) {
      root.owner().ownedRoots.remove(root);
    }
    root.setOwner(owner);
    if (owner != null) {
      owner.ownedRoots.add(root);
    }
    engine.channels.align(root);
  }

  void despawn(Entry top) {
    engine.checkNotDiffing();
    engine.components.releaseFrom(top);
    remove(top);
  }

  /** Gives an own actor a new NetId, and returns its new entry. Its children stay as they are. */
  Entry renumber(Entry old) {
    Entry parent = old.parent();
    Map<Entry, @Nullable Condition> children = new LinkedHashMap<>();
    if (old.children() != null) {
      old.children().forEach(child -> children.put(child, child.heldAs()));
    }
    children.keySet().forEach(child -> Families.link(child, null, Condition.SERVER_ONLY));

    Condition heldAs = old.heldAs();
    Identity identity = old.identity();
    old.ties().identity = null;
    remove(old);
    Entry entry = spawn(old.actor(), null);
    if (identity != null) {
      engine.census.register(entry, identity);
    }
    engine.families.setParent(entry, parent, heldAs);
    entry.ties().heldUnsaved = old.heldUnsaved();
    children.forEach((child, audience) -> engine.families.setParent(child, entry, audience));
    engine.components.recheck(entry);
    return entry;
  }

  /** Despawns an actor with all its descendants. */
  void remove(Entry top) {
    if (top.lender() != null) {
      engine.outbox.post(top.lender(), Call.about(Call.Kind.DESPAWN, top.netId), null);
    }
    List<Entry> family = top.family();
    for (int i = family.size() - 1; i >= 0; i--) {
      Entry entry = family.get(i);
      entry.destroyed = true;
      Peer source = entry.source();
      if (source != null && entry.lent) {
        source.lentCount--;
      } else if (source != null) {
        source.replicaCount--;
      }
      Target target = engine.targets.find(entry.netId);
      if (target != null
          && target.holders != null
          && !target.holders.isEmpty()
          && entry.actor != null) {
        formerHolders.put(entry.actor, List.copyOf(target.holders));
      }
      if (entry.secrecy() != null && entry.actor != null) {
        formerSecrecy.put(entry.actor, entry.secrecy());
      }
      SupersededCopies.noteEnded(entry);
      engine.targets.setActor(entry.netId, null);
      discard(entry);
      engine.netIds.free(entry.netId);
    }
  }

  /** Takes any actor, own or replica, out of everything that holds it. */
  void discard(Entry entry) {
    engine.outbox.address(entry);
    Peer source = entry.source();
    if (source != null) {
      source.actorMemory.remove(entry);
    }
    engine.components.noteGone(entry);
    engine.families.detach(entry);
    if (entry.owner() != null) {
      entry.owner().ownedRoots.remove(entry);
      entry.ties().owner = null;
    }
    engine.channels.removeFromAll(entry);
    engine.targets.untrack(entry);
    actors.remove(entry);
    engine.absentReferences.release(entry);
  }

  /** What a closed connection owned is despawned, or kept with no owner. */
  void releaseOwned(Peer peer) {
    for (Entry root : new ArrayList<>(peer.ownedRoots)) {
      if (peer.keepsActors || !root.isAtHome()) {
        setOwner(root, null);
      } else {
        despawn(root);
      }
    }
  }

  /** Whatever the game has not put back by the end of a tick is gone. */
  void endMoves() {
    engine.components.released.endAll();
    if (!formerSecrecy.isEmpty()) {
      formerSecrecy.clear();
    }
  }

  /** Brings the tables up to the game's objects. */
  void diff() {

    // Frames may have been applied since the spawn, and its first values are to share one stamp.
    for (int i = 0; i < fresh.size(); i++) {
      Entry entry = fresh.get(i);
      if (entry.stage == Entry.Stage.NEW) {
        entry.table.stampNew(entry.row, engine.context.stamp);
      }
    }
    publisher.diff();
    for (int i = 0; i < fresh.size(); i++) {
      Entry entry = fresh.get(i);
      if (entry.stage == Entry.Stage.NEW && entry.actor != null) {
        freeze(entry);
        entry.stage = Entry.Stage.LIVE;
      }
    }
    // A released component may yet come back.
    boolean wasBurst = fresh.size() > Growth.BURST;
    fresh.removeIf(entry -> entry.stage != Entry.Stage.NEW);
    if (wasBurst) {
      fresh = new ArrayList<>(fresh);
    }
    if (!formerHolders.isEmpty()) {
      formerHolders.clear();
    }
    engine.dormancy.afterDiff();
  }

  /** Brings one actor's rows up to its object, between two diffs. */
  void captureNow(Entry entry) {
    engine.diffing = true;
    try {
      for (LayerView view : entry.model().views) {
        for (Field field : view.ownerFields) {
          entry.layer(view.layer).capture(entry.row, field);
        }
      }
      if (entry.stage == Entry.Stage.NEW) {
        freeze(entry);
        entry.stage = Entry.Stage.LIVE;
      }
    } finally {
      engine.diffing = false;
    }
  }

  void freeze(Entry entry) {
    if (!entry.model().freezes) {
      return;
    }
    for (LayerView view : entry.model().views) {
      for (Field field : view.frozenFields) {
        Rows initial = entry.layer(view.layer).initial();
        // A loaded actor may have its first values already.
        if (entry.lent || initial.stamp(entry.row, field) == 0) {
          Fields to = RowCursor.of(initial, engine.context).at(entry.row);
          actors.captures.capture(entry, view.layer, field, initial, to);
        }
      }
    }
    engine.targets.track(entry);
  }
}

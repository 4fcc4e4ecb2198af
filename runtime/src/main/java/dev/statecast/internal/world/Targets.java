package dev.statecast.internal.world;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps references true. A diff notices by itself when a target comes or goes; for the stored
 * values that no diff looks at, this class knows who holds what, and marks them.
 */
final class Targets implements Handles {
  private final Engine engine;
  private final SchemaModel schema;
  private final Actors actors;
  private final Context context;
  private final IntMap<Target> byNetId = new IntMap<>();
  private final List<Target> flipped = new ArrayList<>();

  /** Targets that may have lost their last use. */
  private final List<Target> doubtful = new ArrayList<>();

  private final ReferenceVisitor collector = this::collect;
  private @Nullable Entry collecting;

  Targets(Engine engine) {
    this.engine = engine;
    schema = engine.schema;
    actors = engine.actors;
    context = engine.context;
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    Entry entry = actors.entryOf(actor);
    if (entry == null) {
      // One that is merely not spawned is null for now; one that never can be is a mistake.
      schema.require(actor.getClass());
    }
    return entry == null || !entry.isPresent() ? null : ofNetId(entry.netId);
  }

  @Override
  public Handle ofNetId(int netId) {
    Target target = byNetId.get(netId);
    if (target == null) {
      Entry entry = actors.entry(netId);
      target = new Target(netId, entry != null && entry.isPresent() ? entry.actor : null);
      byNetId.put(netId, target);
      doubtful.add(target);
    }
    return target;
  }

  @Nullable Target find(int netId) {
    return byNetId.get(netId);
  }

  /** Notes that an actor which is not here has ceased to exist. */
  void noteDeath(Target target) {
    if (actors.entry(target.netId) == null) {
      target.lost = true;
      flip(target);
    }
  }

  /** Notes that an actor has come, or with null that it has gone. */
  void setActor(int netId, @Nullable Object actor) {
    Target target = byNetId.get(netId);
    if (target != null && target.actor != actor) {
      target.lost |= target.actor != null;
      target.actor = actor;
      flip(target);
    }
  }

  /** Marks the values that refer to an actor that has come or gone. */
  void tellHolders() {
    if (flipped.isEmpty()) {
      return;
    }
    Set<Entry> holders = new LinkedHashSet<>();
    for (Target target : flipped) {
      if (target.holders != null) {
        holders.addAll(target.holders);
      }
      if (!target.watchers().isEmpty()) {
        engine.absentReferences.noteFlip(target, isDestroyed(target));
      }
      if (target.holders != null && isDestroyed(target)) {
        engine.loans.tellOfDeath(target.netId, target.holders);
      }
    }
    for (Entry holder : holders) {
      if (holder.lent) {
        // A borrower that never saw the target will not clear the reference.
        visit(holder, handle -> isDestroyed((Target) handle) ? Verdict.CLEAR : refresh(handle));
      } else if (holder.replica != null) {
        visit(holder, Targets::refresh);
      } else {
        // Its NetId will be used again, and no diff would correct the stored value.
        boolean keeps = engine.leavingTargets.keepsReferences(holder);
        visit(
            holder,
            handle ->
                (keeps ? isDestroyed((Target) handle) : ((Target) handle).lost)
                    ? Verdict.CLEAR
                    : Verdict.KEEP);
        track(holder);
      }
    }
    for (Target target : flipped) {
      target.flipped = false;
      target.lost = false;
      doubtful.add(target);
    }
    flipped.clear();
  }

  /** Records what an actor's stored values refer to now. */
  void track(Entry holder) {
    if (holder.model().holdsReferences) {
      untrack(holder);
      collecting = holder;
      visit(holder, collector);
      collecting = null;
    }
  }

  void untrack(Entry holder) {
    List<Target> targets = holder.targets();
    for (int i = 0; targets != null && i < targets.size(); i++) {
      Objects.requireNonNull(targets.get(i).holders).remove(holder);
      doubtful.add(targets.get(i));
    }
    if (targets != null) {
      targets.clear();
    }
  }

  void unwatch(Target target, PartialProperty watcher) {
    target.watchers().remove(watcher);
    doubtful.add(target);
  }

  /** Forgets the targets that have neither an actor nor a holder. */
  void sweep() {
    for (int i = 0; i < doubtful.size(); i++) {
      Target target = doubtful.get(i);
      if (target.actor == null && !target.isHeld()) {
        byNetId.remove(target.netId, target);
      }
    }
    doubtful.clear();
  }

  private void flip(Target target) {
    if (!target.flipped) {
      target.flipped = true;
      flipped.add(target);
    }
  }

  private static Verdict refresh(Handle handle) {
    return ((Target) handle).flipped ? Verdict.REFRESH : Verdict.KEEP;
  }

  private boolean isDestroyed(Target target) {
    Entry entry = actors.entry(target.netId);
    return target.lost && (entry == null || (entry.destroyed && !entry.isOutOfSight()));
  }

  private Verdict collect(Handle handle) {
    Entry holder = Objects.requireNonNull(collecting);
    Target target = (Target) handle;
    if (target.holders == null) {
      target.holders = Collections.newSetFromMap(new IdentityHashMap<>(2));
    }
    if (target.holders.add(holder)) {
      Ties ties = holder.ties();
      if (ties.targets == null) {
        ties.targets = new ArrayList<>(2);
      }
      ties.targets.add(target);
    }
    return Verdict.KEEP;
  }

  private void visit(Entry holder, ReferenceVisitor visitor) {
    for (LayerView view : holder.views()) {
      LayerTable table = holder.layer(view.layer);
      int row = holder.row;
      for (Field field : view.layer.referenceFields) {
        table.visitReferences(row, field, visitor, context);
        if (LayerView.isFrozen(view.condition(field), false)
            && table.initial().visitReferences(row, field, visitor, context)) {
          actors.changed(holder);
        }
      }
    }
  }
}

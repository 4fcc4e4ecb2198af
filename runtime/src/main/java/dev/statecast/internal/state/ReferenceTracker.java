package dev.statecast.internal.state;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.util.Hooks;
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
 * Keeps every stored reference pointing at the right actor, or at none. A diff notices by itself
 * when a target comes or goes; for the stored values that no diff looks at, this class knows who
 * holds what, and marks them.
 */
public final class ReferenceTracker implements Handles {
  /** Hears of each target that has come or gone. */
  public interface Listener {
    void flipped(ReferenceTarget target, boolean hasDied);
  }

  public final Hooks<Listener> listeners = new Hooks<>(new Listener[0]);
  private final Environment env;
  private final Actors actors;
  private final Context context;
  private final IntMap<ReferenceTarget> byNetId = new IntMap<>();
  private final List<ReferenceTarget> flipped = new ArrayList<>();

  /** Targets that may have lost their last use. */
  private final List<ReferenceTarget> doubtful = new ArrayList<>();

  private final ReferenceVisitor collector = this::collect;
  private @Nullable ActorRecord collecting;

  public ReferenceTracker(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    context = env.context;
    context.handles = this;
  }

  /** Whether an own actor's references outlast the sight of their targets. */
  public boolean keepsReferences(ActorRecord holder) {
    return holder.home() != null || (env.hasPartners && holder.isAtHome());
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    if (record == null) {
      // One that is merely not spawned is null for now; one that never can be is a mistake.
      env.schema.require(actor.getClass());
    }
    return record == null || !record.isPresent() ? null : ofNetId(record.netId);
  }

  @Override
  public Handle ofNetId(int netId) {
    ReferenceTarget target = byNetId.get(netId);
    if (target == null) {
      ActorRecord record = actors.present(netId);
      target = new ReferenceTarget(netId, record == null ? null : record.actor);
      byNetId.put(netId, target);
      doubtful.add(target);
    }
    return target;
  }

  public @Nullable ReferenceTarget find(int netId) {
    return byNetId.get(netId);
  }

  /** Notes that an actor which is not here has ceased to exist. */
  public void noteDeath(ReferenceTarget target) {
    if (actors.record(target.netId) == null) {
      target.lost = true;
      flip(target);
    }
  }

  /** Notes that an actor has come, or with null that it has gone. */
  public void setActor(int netId, @Nullable Object actor) {
    ReferenceTarget target = byNetId.get(netId);
    if (target != null && target.actor != actor) {
      target.lost |= target.actor != null;
      target.actor = actor;
      flip(target);
    }
  }

  /** Marks the values that refer to an actor that has come or gone. */
  public void tellHolders() {
    if (flipped.isEmpty()) {
      return;
    }
    Set<ActorRecord> holders = new LinkedHashSet<>();
    for (ReferenceTarget target : flipped) {
      if (target.holders != null) {
        holders.addAll(target.holders);
      }
      for (Listener listener : listeners.all) {
        listener.flipped(target, isDestroyed(target));
      }
    }
    for (ActorRecord holder : holders) {
      visit(holder, handle -> verdict(holder, (ReferenceTarget) handle));
      if (holder.replica == null) {
        track(holder);
      }
    }
    for (ReferenceTarget target : flipped) {
      target.flipped = false;
      target.lost = false;
      doubtful.add(target);
    }
    flipped.clear();
  }

  /** Records what an actor's stored values refer to now. */
  public void track(ActorRecord holder) {
    if (holder.model().holdsReferences) {
      untrack(holder);
      collecting = holder;
      visit(holder, collector);
      collecting = null;
    }
  }

  public void untrack(ActorRecord holder) {
    List<ReferenceTarget> targets = holder.targets();
    if (targets != null) {
      for (int i = 0; i < targets.size(); i++) {
        Objects.requireNonNull(targets.get(i).holders).remove(holder);
        doubtful.add(targets.get(i));
      }
      targets.clear();
    }
  }

  void unwatch(ReferenceTarget target, PartialProperty watcher) {
    target.watchers.remove(watcher);
    doubtful.add(target);
  }

  /** Forgets the targets that have neither an actor nor a holder. */
  public void sweep() {
    for (int i = 0; i < doubtful.size(); i++) {
      ReferenceTarget target = doubtful.get(i);
      if (target.actor == null && !target.isHeld()) {
        byNetId.remove(target.netId, target);
      }
    }
    doubtful.clear();
  }

  private void flip(ReferenceTarget target) {
    if (!target.flipped) {
      target.flipped = true;
      flipped.add(target);
    }
  }

  private Verdict verdict(ActorRecord holder, ReferenceTarget target) {
    if (holder.replica == null) {
      // The NetId will be used again, and no diff would correct the stored value.
      return (keepsReferences(holder) ? isDestroyed(target) : target.lost)
          ? Verdict.CLEAR
          : Verdict.KEEP;
    } else if (holder.isDelegated && isDestroyed(target)) {
      // A delegate that never saw the target will not clear the reference.
      return Verdict.CLEAR;
    }
    return target.flipped ? Verdict.REFRESH : Verdict.KEEP;
  }

  private boolean isDestroyed(ReferenceTarget target) {
    ActorRecord record = actors.record(target.netId);
    return target.lost && (record == null || (record.destroyed && !record.isOutOfSight()));
  }

  private Verdict collect(Handle handle) {
    ActorRecord holder = Objects.requireNonNull(collecting);
    ReferenceTarget target = (ReferenceTarget) handle;
    if (target.holders == null) {
      target.holders = Collections.newSetFromMap(new IdentityHashMap<>(2));
    }
    if (target.holders.add(holder)) {
      ActorRelations relations = holder.relations();
      if (relations.targets == null) {
        relations.targets = new ArrayList<>(2);
      }
      relations.targets.add(target);
    }
    return Verdict.KEEP;
  }

  private void visit(ActorRecord holder, ReferenceVisitor visitor) {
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

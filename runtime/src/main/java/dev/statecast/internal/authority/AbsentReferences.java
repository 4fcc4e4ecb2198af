package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.PartialProperty;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the references of own actors to living actors that this world does not see, as a borrower
 * or a server of a cluster has them. Their Java fields are null, and fill in when the target comes.
 */
public final class AbsentReferences {
  private final Environment env;
  private final Actors actors;
  private final ReferenceTracker targets;
  private final Dormancy dormancy;
  private final Context context;
  private final Set<PartialProperty> all = new LinkedHashSet<>();

  /** Those of which a target has come or gone, and the targets among these that have died. */
  private final Set<PartialProperty> stale = new LinkedHashSet<>();

  private final Set<Integer> dead = new HashSet<>();

  public AbsentReferences(
      Environment env, Actors actors, ReferenceTracker targets, Dormancy dormancy) {
    this.env = env;
    this.actors = actors;
    this.targets = targets;
    this.dormancy = dormancy;
    context = new Context(new LivingActors(), env.limits);
    context.keepsKinds = true;
    targets.listeners.add(this::noteFlip);
  }

  /** If not, its Java fields have all of its references. */
  public static boolean mayBeHeldBy(ActorRecord holder) {
    return holder.isDelegated || !holder.partials().isEmpty();
  }

  /** Copies a property of an own or lent actor, with a NetId alone for each absent target. */
  public void read(
      ActorRecord holder, ClassModel layer, Field field, Rows into, int row, Context ofCopy) {
    PartialProperty partial = holder.partial(field);
    if (partial != null && isWrittenHere(partial)) {
      partial.copyTo(new AbsentMerge.Cell(into, row, field), ofCopy);
    } else if (holder.isDelegated
        && isSent(holder, layer, field)
        && holdsAbsent(holder.layer(layer), holder.row, field)) {
      AbsentMerge.copy(
          new AbsentMerge.Cell(holder.layer(layer), holder.row, field),
          new AbsentMerge.Cell(into, row, field),
          ofCopy);
    } else {
      layer.layer.read(holder.actor(), field.index, RowCursor.of(into, ofCopy).at(row));
    }
  }

  /** Keeps the absent targets of a value that a property has just been written from. */
  public void keep(ActorRecord holder, ClassModel layer, Field field, Rows from, int row) {
    remove(holder.partial(field));
    if (holdsAbsent(from, row, field)) {
      AbsentMerge.Cell value = new AbsentMerge.Cell(from, row, field);
      add(holder, layer, field, whole -> AbsentMerge.copy(value, whole, context));
    }
  }

  /** The NetIds of all the absent targets. */
  public Set<Integer> netIds() {
    Set<Integer> netIds = new HashSet<>();
    all.forEach(partial -> netIds.addAll(partial.absent));
    return netIds;
  }

  /** Keeps what a replica that has become this world's own was sent. */
  public void keepStored(ActorRecord holder) {
    for (LayerView view : holder.model().views) {
      for (Field field : view.layer.referenceFields) {
        if (isSent(holder, view.layer, field)) {
          keep(holder, view.layer, field, holder.layer(view.layer), holder.row);
        }
      }
    }
  }

  /**
   * Keeps a property's references to replicas that are leaving, and takes those out of its field.
   */
  void keepLeaving(ActorRecord holder, ClassModel layer, Field field) {
    if (holder.partial(field) == null) {
      add(
          holder,
          layer,
          field,
          whole ->
              layer.layer.read(holder.actor(), field.index, RowCursor.of(whole.rows(), context)));
    }
    PartialProperty partial = holder.partial(field);
    if (partial != null) {
      stale.add(partial);
    }
  }

  /** Forgets the properties that this world has stopped writing. */
  public void release(ActorRecord holder) {
    for (PartialProperty partial : List.copyOf(holder.partials())) {
      if (!isWrittenHere(partial)) {
        remove(partial);
      }
    }
  }

  private void noteFlip(ReferenceTarget target, boolean hasDied) {
    if (!target.watchers().isEmpty()) {
      stale.addAll(target.watchers());
      if (hasDied) {
        dead.add(target.netId);
      }
    }
  }

  /**
   * Takes a peer's word that an actor has ceased to exist. A client's counts only for what it has
   * handed over.
   */
  public void forget(int netId, Remote from) {
    ReferenceTarget target = targets.find(netId);
    if (target != null
        && (from.isTrusted()
            || target.watchers().stream().allMatch(each -> each.holder.home() == from))) {
      targets.noteDeath(target);
    }
  }

  /** Brings the Java fields up to the actors that have come and gone. */
  public void settle() {
    if (stale.isEmpty()) {
      return;
    }
    List<PartialProperty> partials = new ArrayList<>(stale);
    stale.clear();
    for (PartialProperty partial : partials) {
      if (!isWrittenHere(partial)) {
        remove(partial);
      } else if (partial.holder.actor == null) {
        stale.add(partial);
      } else if (attempt(partial.holder, partial.field, () -> refill(partial))) {
        wake(partial.holder);
      }
    }
    if (stale.isEmpty()) {
      dead.clear();
    }
  }

  /** Lets go of the properties that the game has overwritten, or that have all their targets. */
  public void sweep() {
    if (!all.isEmpty()) {
      all.stream()
          .filter(each -> (each.absent.isEmpty() && !stale.contains(each)) || !isWrittenHere(each))
          .collect(Collectors.toList())
          .forEach(this::remove);
    }
  }

  private void refill(PartialProperty partial) {
    partial.refill(dead);
    publish(partial);
  }

  /** A diff would pass over a reference that is null both in the field and in the row. */
  private void publish(PartialProperty partial) {
    ActorRecord holder = partial.holder;
    if (isSent(holder, partial.layer, partial.field)) {
      holder.layer(partial.layer).capture(holder.row, partial.field);
    }
  }

  private void add(
      ActorRecord holder, ClassModel layer, Field field, Consumer<AbsentMerge.Cell> fill) {
    attempt(
        holder,
        field,
        () -> {
          PartialProperty partial =
              new PartialProperty(holder, layer, field, targets, context, fill);
          holder.relations().addPartial(partial);
          all.add(partial);
          publish(partial);
        });
    wake(holder);
  }

  private void remove(@Nullable PartialProperty partial) {
    if (partial != null && all.remove(partial)) {
      stale.remove(partial);
      partial.unwatch();
      partial.holder.partials().remove(partial);
    }
  }

  /** A dormant actor's references are indexed as it goes back to sleep. */
  private void wake(ActorRecord holder) {
    if (holder.isWrittenHere()) {
      dormancy.markAwake(holder);
    }
  }

  private boolean attempt(ActorRecord holder, Field field, Runnable gamesCode) {
    boolean wasDiffing = env.diffing;
    env.diffing = true;
    try {
      gamesCode.run();
      return true;
    } catch (Throwable thrown) {
      env.failures.add("cannot keep the references in " + field.path + " of " + holder, thrown);
      return false;
    } finally {
      env.diffing = wasDiffing;
    }
  }

  private boolean holdsAbsent(Rows rows, int row, Field field) {
    Predicate<Handle> isAbsent =
        handle -> {
          ActorRecord target = actors.record(handle.netId);
          return target == null || !target.isPresent();
        };
    return rows.refersTo(row, field, isAbsent, context);
  }

  private static boolean isWrittenHere(PartialProperty partial) {
    return isWrittenHere(partial.holder, partial.layer, partial.field);
  }

  static boolean isWrittenHere(ActorRecord holder, ClassModel layer, Field field) {
    return holder.isPresent()
        && (holder.replica == null || (holder.isDelegated && !isSent(holder, layer, field)));
  }

  /** Whether a property's live value goes to a borrower and back. */
  private static boolean isSent(ActorRecord holder, ClassModel layer, Field field) {
    Condition condition = holder.model().views[layer.depth].condition(field);
    return condition != Condition.SERVER_ONLY && condition != Condition.INITIAL_ONLY;
  }

  /** As the world's own handles, but a replica that is only going out of sight still has one. */
  private final class LivingActors implements Handles {
    @Override
    public @Nullable Handle ofActor(Object actor) {
      ActorRecord record = actors.recordOf(actor);
      return record != null && (record.isPresent() || record.isOutOfSight())
          ? ofNetId(record.netId)
          : null;
    }

    @Override
    public Handle ofNetId(int netId) {
      return targets.ofNetId(netId);
    }
  }
}

package dev.statecast.internal.authority;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ActorRelations;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.PartialProperty;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the references of own actors to living actors that this world does not see, as a delegate
 * or one of several servers has them. Their Java fields are null, and fill in when the target
 * comes.
 */
public final class AbsentReferences {
  private final Environment env;
  private final Actors actors;
  final ReferenceTracker targets;
  private final Dormancy dormancy;
  private final Context context;
  private final Set<PartialProperty> all = new LinkedHashSet<>();

  /** The properties of which a target has come or gone, and those targets that have died. */
  private final Set<PartialProperty> stale = new LinkedHashSet<>();

  private final Set<Integer> dead = new HashSet<>();

  public AbsentReferences(
      Environment env, Actors actors, ReferenceTracker targets, Dormancy dormancy) {
    this.env = env;
    this.actors = actors;
    this.targets = targets;
    this.dormancy = dormancy;
    context = env.context.fork(new LivingActors());
    context.keepsKinds = true;
    targets.listeners.add(this::noteFlip);
  }

  /** Whether an actor may have references that its Java fields lack. */
  public static boolean mayBeHeldBy(ActorRecord holder) {
    return holder.isDelegated || !holder.partials().isEmpty();
  }

  /** Copies an own or delegated actor's property to a row. An absent target is a bare NetId. */
  public void read(ActorProperty property, Rows row, Context ofCopy) {
    Cell into = property.in(row);
    PartialProperty partial = property.holder().partial(property.field());
    if (partial != null && property.isWrittenHere()) {
      partial.copyTo(into, ofCopy);
    } else if (property.holder().isDelegated
        && property.isSent()
        && holdsAbsent(property.stored())) {
      AbsentMerge.copy(property.stored(), into, ofCopy);
    } else {
      property.read(into, ofCopy);
    }
  }

  /** Keeps the absent targets of a value that a property has just been written from. */
  public void keep(ActorProperty property, Cell value) {
    remove(property.holder().partial(property.field()));
    if (holdsAbsent(value)) {
      add(property, whole -> AbsentMerge.copy(value, whole, context));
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
    for (ActorProperty property : ActorProperty.references(holder)) {
      if (property.isSent()) {
        keep(property, property.stored());
      }
    }
  }

  /** Keeps a property's references to leaving replicas, and takes them out of its field. */
  void keepLeaving(ActorProperty property) {
    if (property.holder().partial(property.field()) == null) {
      add(property, whole -> property.read(whole, context));
    }
    PartialProperty partial = property.holder().partial(property.field());
    if (partial != null) {
      stale.add(partial);
    }
  }

  /** Forgets the properties that this world has stopped writing. */
  public void release(ActorRecord holder) {
    if (all.isEmpty()) {
      return;
    }
    for (PartialProperty partial : List.copyOf(holder.partials().values())) {
      if (!partial.property.isWrittenHere()) {
        remove(partial);
      }
    }
  }

  private void noteFlip(ReferenceTarget target, boolean hasDied) {
    if (!target.watchers.isEmpty()) {
      stale.addAll(target.watchers);
      if (hasDied) {
        dead.add(target.netId);
      }
    }
  }

  /** Takes a peer's word that an actor has died; a client's only for what it has delegated. */
  public void forget(int netId, Remote from) {
    ReferenceTarget target = targets.find(netId);
    Predicate<PartialProperty> isTheirs = each -> each.property.holder().home() == from;
    if (target != null && (from.isTrusted() || target.watchers.stream().allMatch(isTheirs))) {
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
      if (!partial.property.isWrittenHere()) {
        remove(partial);
      } else if (partial.property.holder().actor == null) {
        stale.add(partial);
      } else {
        change(partial.property, () -> partial.refill(dead));
      }
    }
    if (stale.isEmpty()) {
      dead.clear();
    }
  }

  /** Lets go of the properties that the game has overwritten, or that have all their targets. */
  public void sweep() {
    if (!all.isEmpty()) {
      List<PartialProperty> done = new ArrayList<>(all);
      done.removeIf(
          each ->
              each.property.isWrittenHere() && (!each.absent.isEmpty() || stale.contains(each)));
      done.forEach(this::remove);
    }
  }

  private void add(ActorProperty property, Consumer<Cell> fill) {
    change(
        property,
        () -> {
          PartialProperty partial = new PartialProperty(property, targets, context, fill);
          ActorRelations relations = property.holder().relations();
          relations.partials =
              relations.partials == null ? new LinkedHashMap<>(2) : relations.partials;
          relations.partials.put(property.field(), partial);
          all.add(partial);
        });
  }

  /** Runs a step that calls the game's code, and stores the property's new value. */
  private void change(ActorProperty property, Runnable step) {
    ActorRecord holder = property.holder();
    boolean wasDiffing = env.diffing;
    env.diffing = true;
    try {
      step.run();
      // A diff would pass over a reference that is null both in the field and in the row.
      if (property.isSent()) {
        holder.layer(property.layer()).capture(holder.row, property.field());
      }
    } catch (Throwable thrown) {
      env.failures.add("cannot keep the references in " + property, thrown);
    } finally {
      env.diffing = wasDiffing;
    }
    // A dormant actor's references are indexed as it goes back to sleep.
    if (holder.isWrittenHere()) {
      dormancy.markAwake(holder);
    }
  }

  private void remove(@Nullable PartialProperty partial) {
    if (partial != null && all.remove(partial)) {
      stale.remove(partial);
      partial.unwatch();
      partial.property.holder().partials().remove(partial.property.field());
    }
  }

  private boolean holdsAbsent(Cell value) {
    Predicate<Handle> isAbsent = handle -> actors.present(handle.netId) == null;
    return value.rows().refersTo(value.row(), value.field(), isAbsent, context);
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

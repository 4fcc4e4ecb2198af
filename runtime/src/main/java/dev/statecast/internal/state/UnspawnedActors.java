package dev.statecast.internal.state;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Finds the properties that keep holding an actor which was never spawned, and so arrives as null.
 * One that is spawned soon after, or has been despawned, is no mistake.
 */
public final class UnspawnedActors {
  /** How many more diffs the game has to spawn an actor that a diff has met. */
  private static final int GRACE_DIFFS = 2;

  private record Candidate(ActorProperty property, Set<Object> actors, long dueDiff) {}

  private final Actors actors;
  private final Environment env;
  private final boolean schemaHasReferences;

  /** By identity hash, the objects that have been in the world and are still in memory. */
  private final IntMap<Departed> departed = new IntMap<>();

  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Deque<Candidate> candidates = new ArrayDeque<>();
  private final Set<Field> reported = new HashSet<>();

  /** The unspawned actors in the property that is being copied. */
  private Set<Object> met = newIdentitySet();

  private long diffs;

  UnspawnedActors(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    schemaHasReferences = env.schema.classes.stream().anyMatch(model -> model.holdsReferences);
    env.context.onLost = this::meet;
  }

  /** Whether an object of a marked class is not in the world, and never was. */
  public boolean isUnspawned(Object actor) {
    return actors.recordOf(actor) == null && !hasDeparted(actor);
  }

  void noteGone(ActorRecord record) {
    for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
      departed.remove(((Departed) gone).hash, (Departed) gone);
    }
    Object actor = record.actor;
    if (schemaHasReferences && actor != null && !hasDeparted(actor)) {
      departed.add(System.identityHashCode(actor), new Departed(actor, collected));
    }
  }

  /** Ends the copy of one property. */
  void copied(ActorRecord holder, ClassModel layer, Field field) {
    if (met.isEmpty()) {
      return;
    } else if (reported.contains(field) || holder.isNeverSent()) {
      met.clear();
      return;
    }
    candidates.add(
        new Candidate(new ActorProperty(holder, layer, field), met, diffs + GRACE_DIFFS));
    met = newIdentitySet();
  }

  /** Ends a diff. */
  public void report() {
    while (!candidates.isEmpty() && candidates.element().dueDiff() <= diffs) {
      Candidate candidate = candidates.remove();
      Field field = candidate.property.field();
      candidate.actors.removeIf(actor -> !isUnspawned(actor));
      if (!reported.contains(field) && isStillHeld(candidate.property, candidate.actors)) {
        reported.add(field);
        env.warnings.add(
            field.member.name().equals(Member.OUTER)
                ? "the outer instance of "
                    + candidate.property.layer().name
                    + " was never spawned, and arrives as a stand-in: spawn it"
                : field.path
                    + " holds an actor that was never spawned, which arrives as null: spawn it, or mark the property component = true");
      }
    }
    diffs++;
  }

  private void meet(Object actor) {
    if (isUnspawned(actor)) {
      met.add(actor);
    }
  }

  /** Reads the property again, since no diff does for a dormant actor or a first value. */
  private boolean isStillHeld(ActorProperty property, Set<Object> unspawned) {
    ActorRecord holder = property.holder();
    if (unspawned.isEmpty() || !holder.isWrittenHere()) {
      return false;
    }
    Context copying = env.context.fork(new ObjectHandles());
    Rows copy = property.newCell().rows();
    env.readQuietly(holder.actor(), property.layer(), property.field(), copy, copying);
    return copy.refersTo(0, property.field(), handle -> unspawned.contains(handle.actor), copying);
  }

  private boolean hasDeparted(Object actor) {
    int hash = System.identityHashCode(actor);
    return departed.find(hash, actor, (each, wanted) -> each.get() == wanted) != null;
  }

  private static Set<Object> newIdentitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(2));
  }

  private static final class Departed extends WeakReference<Object> {
    final int hash;

    Departed(Object actor, ReferenceQueue<Object> queue) {
      super(actor, queue);
      hash = System.identityHashCode(actor);
    }
  }
}

package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Secrecy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an actor gets from its ancestors, by what the component properties hold at this moment
 * and not at the last send. It spawns and moves nothing, as the game may be in mid-move.
 */
public record Ancestry(Environment env, Actors actors, Components components) {
  /** Who may see an actor at most, and its highest spawned ancestor or self, if it has one. */
  public record Inherited(@Nullable Condition secrecy, @Nullable ActorRecord root) {}

  /** A {@linkplain #nodeOf node}, and what its class and the holding property allow. */
  private record ParentLink(Object parent, @Nullable Condition secrecy) {}

  public Inherited of(Object actor) {
    Object node = nodeOf(actor);
    return of(node, !env.diffing && mayHaveMoved(node) ? findMoves() : null);
  }

  /** By the parents that it has been given so far. */
  public static Inherited asLinked(ActorRecord record) {
    return of(record, null);
  }

  private static Inherited of(Object node, @Nullable IdentityHashMap<Object, ParentLink> moves) {
    Condition secrecy = null;
    ActorRecord root = null;
    for (Object at = node; at != null; ) {
      // Each is followed once, since they may form a cycle.
      ParentLink link = moves == null ? null : moves.remove(at);
      ActorRecord record = at instanceof ActorRecord spawned ? spawned : null;
      root = record != null ? record : root;
      if (link != null) {
        secrecy = Secrecy.narrower(secrecy, link.secrecy);
        at = link.parent;
      } else {
        secrecy = Secrecy.narrower(secrecy, record == null ? null : record.heldAs());
        at = record == null ? null : record.parent();
      }
      if (at instanceof ActorRecord parent) {
        secrecy = Secrecy.narrower(secrecy, parent.model().condition);
        secrecy = Secrecy.narrower(secrecy, parent.secrecy());
      }
    }
    return new Inherited(secrecy, root);
  }

  /** Spares the search of every holder where a look at the ancestors will do. */
  private boolean mayHaveMoved(Object node) {
    if (!(node instanceof ActorRecord record)) {
      return components.types.mayHold(node.getClass());
    }
    for (ActorRecord at = record; at != null && at.replica == null; at = at.parent()) {
      ActorRecord holder = at.holder();
      boolean isLoose = holder == null && components.types.mayHold(at.model().type);
      if (isLoose || (holder != null && components.hasChanged(holder))) {
        return true;
      }
    }
    return false;
  }

  /** The links that the next send will make. If two hold one component, the later one gets it. */
  private IdentityHashMap<Object, ParentLink> findMoves() {
    IdentityHashMap<Object, ParentLink> moves = new IdentityHashMap<>();
    Deque<Object> holders = new ArrayDeque<>(components.changedHolders());
    for (Object holder = holders.poll(); holder != null; holder = holders.poll()) {
      ActorRecord spawned = holder instanceof ActorRecord record ? record : null;
      ClassModel model = spawned == null ? modelOf(holder) : null;
      List<HeldComponent> held =
          spawned != null ? components.lastHeldBy(spawned) : components.heldBy(holder, model);
      // Backwards, so that the property with the widest audience is put last, and counts.
      for (int i = held.size() - 1; i >= 0; i--) {
        Object component = held.get(i).component();
        Condition secrecy =
            Secrecy.narrower(held.get(i).audience(), model == null ? null : model.condition);
        ParentLink link = new ParentLink(spawned != null ? spawned : nodeOf(holder), secrecy);
        if (moves.put(nodeOf(component), link) == null && actors.recordOf(component) == null) {
          holders.add(component);
        }
      }
    }
    return moves;
  }

  /** Null if the schema lacks its class, which the send reports. */
  private @Nullable ClassModel modelOf(Object actor) {
    try {
      return env.schema.require(actor.getClass());
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** An actor's record, even if it has been released, or else the actor itself. */
  private Object nodeOf(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    record = record != null ? record : components.released.recordOf(actor);
    return record != null ? record : actor;
  }
}

package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an actor gets from its ancestors, by what the component properties hold at this moment and
 * not at the last send. Finding that spawns and moves nothing, as the game may be in mid-move.
 *
 * @param secrecy who may see it at most; null for everyone
 * @param root the highest of them or the actor itself, whose channels it is in; null if none of
 *     them has been spawned
 */
public record Ancestry(@Nullable Condition secrecy, @Nullable Entry root) {
  /**
   * @param parent a {@linkplain #nodeOf node}
   * @param secrecy that of the property and of the parent's class
   */
  private record Tie(Object parent, @Nullable Condition secrecy) {}

  public static Ancestry of(Engine engine, Object actor) {
    Object node = nodeOf(engine, actor);
    return of(node, mayHaveMoved(engine, node) ? findMoves(engine) : null);
  }

  /** By the parents that it has been given so far. */
  static Ancestry asLinked(Entry entry) {
    return of(entry, null);
  }

  private static Ancestry of(Object node, @Nullable IdentityHashMap<Object, Tie> moves) {
    Condition secrecy = null;
    Entry root = null;
    for (Object at = node; at != null; ) {
      // Each is followed once, since they may form a cycle.
      Tie tie = moves == null ? null : moves.remove(at);
      Entry entry = at instanceof Entry spawned ? spawned : null;
      root = entry != null ? entry : root;
      if (tie != null) {
        secrecy = Secrecy.narrower(secrecy, tie.secrecy);
        at = tie.parent;
      } else {
        secrecy = Secrecy.narrower(secrecy, entry == null ? null : entry.heldAs());
        at = entry == null ? null : entry.parent();
      }
      if (at instanceof Entry parent) {
        secrecy = Secrecy.narrower(secrecy, parent.model().condition);
        secrecy = Secrecy.narrower(secrecy, parent.secrecy());
      }
    }
    return new Ancestry(secrecy, root);
  }

  /** Spares the search of every holder where a look at the ancestors will do. */
  private static boolean mayHaveMoved(Engine engine, Object node) {
    Components components = engine.components;
    if (engine.diffing) {
      return false;
    }
    if (!(node instanceof Entry entry)) {
      return components.types.mayHold(node.getClass());
    }
    for (Entry at = entry; at != null && at.replica == null; at = at.parent()) {
      Entry holder = at.heldAs() == null ? null : at.parent();
      if (holder != null
          ? components.hasChanged(holder)
          : components.types.mayHold(at.model().type)) {
        return true;
      }
    }
    return false;
  }

  /** The ties that the next send will make. Of two holders the later one has a component. */
  private static IdentityHashMap<Object, Tie> findMoves(Engine engine) {
    IdentityHashMap<Object, Tie> moves = new IdentityHashMap<>();
    Deque<Object> unspawned = new ArrayDeque<>();
    Components components = engine.components;
    for (Entry holder : components.changedHolders()) {
      addTies(engine, holder, null, components.lastHeldBy(holder), moves, unspawned);
    }
    for (Object actor = unspawned.poll(); actor != null; actor = unspawned.poll()) {
      ClassModel model;
      try {
        model = engine.schema.require(actor.getClass());
      } catch (IllegalArgumentException e) {
        // The send reports it.
        continue;
      }
      List<Holding> held = components.heldBy(actor, model);
      addTies(engine, nodeOf(engine, actor), model.condition, held, moves, unspawned);
    }
    return moves;
  }

  private static void addTies(
      Engine engine,
      Object holder,
      @Nullable Condition ofClass,
      List<Holding> held,
      IdentityHashMap<Object, Tie> moves,
      Deque<Object> unspawned) {
    // Backwards, as the widest property counts.
    for (int i = held.size() - 1; i >= 0; i--) {
      Object component = held.get(i).component();
      Tie tie = new Tie(holder, Secrecy.narrower(held.get(i).audience(), ofClass));
      if (moves.put(nodeOf(engine, component), tie) == null
          && engine.actors.entryOf(component) == null) {
        unspawned.add(component);
      }
    }
  }

  /** An actor's entry, even if it has been released, or else the actor itself. */
  private static Object nodeOf(Engine engine, Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    entry = entry != null ? entry : engine.components.released.entryOf(actor);
    return entry != null ? entry : actor;
  }
}

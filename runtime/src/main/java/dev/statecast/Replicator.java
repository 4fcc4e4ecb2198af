package dev.statecast;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.StateSource;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Field;
import dev.statecast.spi.Fields;
import dev.statecast.spi.Layer;
import dev.statecast.spi.StateType;
import java.util.function.Predicate;

/**
 * The generated code that moves one layer between actors and state messages. A {@link World} drives
 * it; a game with its own networking calls {@link #fill} and {@link #apply}.
 *
 * @param <A> the marked class
 * @param <S> its state message
 */
public abstract class Replicator<A, S extends State> implements Layer<A> {
  final Class<? super A> actorClass;
  final StateSource stateType;

  /** For generated code. */
  protected Replicator(Class<? super A> actorClass, StateType stateType) {
    this.actorClass = actorClass;
    this.stateType = (StateSource) stateType;
  }

  /** An empty state. */
  public abstract S newState();

  /**
   * Makes a state hold the properties of this layer that any peer may see. It lacks those that are
   * {@code OWNER_ONLY}, {@code INITIAL_OR_OWNER} or {@code SERVER_ONLY}. It is empty for an actor
   * of a secret class, and for a secret component of the world that is given as {@code references}.
   */
  public final void fill(A actor, S state, References references) {
    fill(actor, state, references, Viewer.ANYONE);
  }

  /** As {@link #fill}, with all that the actor's owner may see: what is not {@code SERVER_ONLY}. */
  public final void fillForOwner(A actor, S state, References references) {
    fill(actor, state, references, Viewer.OWNER);
  }

  /** As {@link #fill}, with every property, whatever its condition. Not for sending to a client. */
  public final void fillEverything(A actor, S state, References references) {
    fill(actor, state, references, Viewer.AUTHORITY);
  }

  /** Copies the properties that a state has into an actor. Calls no {@code onChange} method. */
  public final void apply(S state, A actor, References references) {
    Cursor from = (Cursor) state.fields(references);
    for (Field field : stateType.layout.fields) {
      try {
        if (from.has(field.index)) {
          from.writeTo(actor, this, field.index);
        }
      } catch (RuntimeException e) {
        throw new ReplicationException("cannot write " + field.path + ": " + e.getMessage(), e);
      }
    }
  }

  private void fill(A actor, S state, References references, Viewer viewer) {
    Predicate<Condition> sees = viewer.viewOf(actor, references);
    // First, so that a state which is used again keeps no secret even if a getter throws.
    for (Field field : stateType.layout.fields) {
      if (!sees.test(field.condition)) {
        state.clear(field);
      }
    }
    Fields to = state.fields(references);
    for (Field field : stateType.layout.fields) {
      try {
        if (sees.test(field.condition)) {
          read(actor, field.index, to);
        }
      } catch (RuntimeException e) {
        throw new ReplicationException("cannot read " + field.path + ": " + e.getMessage(), e);
      }
    }
  }
}

package dev.statecast;

import dev.statecast.internal.model.StateSource;
import dev.statecast.internal.value.Field;
import dev.statecast.spi.Fields;
import dev.statecast.spi.Layer;
import dev.statecast.spi.StateType;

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

  /** Copies every property of this layer into a state, whatever its condition. */
  public final void fill(A actor, S state, References references) {
    Fields to = state.fields(references);
    for (Field field : stateType.layout.fields) {
      try {
        read(actor, field.index, to);
      } catch (RuntimeException e) {
        throw new ReplicationException("cannot read " + field.path + ": " + e.getMessage(), e);
      }
    }
  }

  /** Copies the properties that a state has into an actor. Calls no {@code onChange} method. */
  public final void apply(S state, A actor, References references) {
    Fields from = state.fields(references);
    for (Field field : stateType.layout.fields) {
      try {
        if (from.has(field.index)) {
          write(from, field.index, actor);
        }
      } catch (RuntimeException e) {
        throw new ReplicationException("cannot write " + field.path + ": " + e.getMessage(), e);
      }
    }
  }
}

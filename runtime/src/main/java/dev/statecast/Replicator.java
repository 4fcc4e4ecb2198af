package dev.statecast;

import dev.statecast.annotations.Condition;
import dev.statecast.generated.Fields;
import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.StateSource;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Field;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  private final @Nullable Shape<?>[] shapes;

  /** For generated code. The descriptions have the class under this name. */
  protected Replicator(Class<? super A> actorClass, String name, String... descriptions) {
    this.actorClass = actorClass;
    stateType = new StateSource(name, descriptions);
    shapes = new Shape<?>[stateType.layout.fields.length];
  }

  /**
   * For generated code: the shapes of the properties that are not primitives. They come after the
   * constructor, since a record's shape needs the replicator.
   */
  protected final void useShapes(Shape<?>... shapes) {
    Field[] fields = stateType.layout.fields;
    for (int property = 0, next = 0; next < shapes.length; property++) {
      if (fields[property].words == 0 || fields[property].type.kind() == WireType.Kind.ENUM) {
        this.shapes[property] = shapes[next++];
      }
    }
  }

  @Override
  public @Nullable Shape<?> shape(int property) {
    return shapes[property];
  }

  /** An empty state. */
  public abstract S newState();

  /**
   * Makes a state hold the properties of this layer that any peer may see. It lacks those that are
   * {@code OWNER_ONLY}, {@code INITIAL_OR_OWNER} or {@code SERVER_ONLY}. It is empty for an actor
   * of a secret class, and for a secret component of the world that is given as {@code references}.
   *
   * <p>If that world has sent the actor, an {@code INITIAL_ONLY} property has the value of the
   * first send, as on its peers. Otherwise it has its present value: the first fill is then the
   * first send, and the caller leaves the property out of later ones.
   *
   * <p>For an actor that has no holder and that a component property could hold, a world compares
   * all its component properties, since any may have taken it.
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
    RowCursor from = (RowCursor) state.fields(references);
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
    Engine engine = references instanceof World world ? Internals.engine(world) : null;
    Predicate<Condition> sees = viewer.viewOf(actor, engine);
    // First, so that a state which is used again keeps no secret even if a getter throws.
    for (Field field : stateType.layout.fields) {
      if (!sees.test(field.condition)) {
        state.clear(field);
      }
    }
    Fields to = state.fields(references);
    ActorRecord record =
        engine == null || viewer == Viewer.AUTHORITY ? null : engine.actors.recordOf(actor);
    for (Field field : stateType.layout.fields) {
      try {
        if (sees.test(field.condition) && !fillFirstValue(record, field, state)) {
          read(actor, field.index, to);
        }
      } catch (RuntimeException e) {
        throw new ReplicationException("cannot read " + field.path + ": " + e.getMessage(), e);
      }
    }
  }

  /** Returns false unless even the owner has the value of the first send. */
  private boolean fillFirstValue(@Nullable ActorRecord record, Field field, S state) {
    for (int i = 0;
        record != null && record.model().freezes && i < record.model().views.length;
        i++) {
      LayerView view = record.model().views[i];
      if (view.layer.type == actorClass && view.condition(field) == Condition.INITIAL_ONLY) {
        ActorProperty property = new ActorProperty(record, view.layer, field);
        if (property.hasFirstValue()) {
          state.setFirst(property);
          return true;
        }
      }
    }
    return false;
  }
}

package dev.statecast.testkit;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A copy of one property, read from the game's object and from no table of the world. */
final class Snapshot {
  /** A reference, with the life that its target was in when it was read. */
  static final class Target extends Handle {
    final @Nullable Entry entry;

    private Target(Object actor, @Nullable Entry entry) {
      super(0, actor);
      this.entry = entry;
    }
  }

  final Rows rows;
  final Field field;

  private @Nullable String failure;

  private Snapshot(ClassModel layer, Field field) {
    rows = new Rows(layer.layout, 1);
    this.field = field;
  }

  static Snapshot take(Engine engine, Object actor, ClassModel layer, Field field) {
    return take(engine, actor, layer, field, /* rounds= */ false);
  }

  /** The property as it is sent: rounded, if it has a precision. */
  static Snapshot asSent(Engine engine, Object actor, ClassModel layer, Field field) {
    return take(engine, actor, layer, field, /* rounds= */ true);
  }

  private static Snapshot take(
      Engine engine, Object actor, ClassModel layer, Field field, boolean rounds) {
    Handles targets =
        new Handles() {
          @Override
          public Handle ofActor(Object target) {
            return new Target(target, engine.actors.entryOf(target));
          }

          @Override
          public Handle ofNetId(int netId) {
            throw new UnsupportedOperationException("a snapshot is never decoded");
          }
        };
    Snapshot snapshot = new Snapshot(layer, field);
    Context context = new Context(targets, engine.limits);
    context.rounds = rounds;
    try {
      layer.layer.read(actor, field.index, new Cursor(snapshot.rows, context));
    } catch (RuntimeException e) {
      snapshot.failure = e.toString();
    }
    return snapshot;
  }

  /** The value, with each reference as {@code references} has it. */
  Value value(Function<Target, Value> references) {
    return failure != null ? new Value.Unreadable(failure) : Value.of(rows, 0, field, references);
  }

  boolean isReadable() {
    return failure == null;
  }
}

package dev.statecast.testkit;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A copy of one property, read from the game's object and from no table of the world. */
final class Snapshot {
  /** A reference, with the life that its target was in when it was read. */
  static final class Target extends Handle {
    final @Nullable ActorRecord record;

    private Target(Object actor, @Nullable ActorRecord record) {
      super(0, actor);
      this.record = record;
    }

    /** An actor that lives elsewhere, of which the world has only the NetId. */
    private Target(int netId) {
      super(netId, null);
      record = null;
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
    return take(engine, layer, field, /* rounds= */ false, readerOf(actor, layer, field));
  }

  /** The property as it is sent: rounded, if it has a precision. */
  static Snapshot asSent(Engine engine, Object actor, ClassModel layer, Field field) {
    return take(engine, layer, field, /* rounds= */ true, readerOf(actor, layer, field));
  }

  /** As it is sent, with the references that its world keeps to actors which it does not see. */
  static Snapshot ofOriginal(Engine engine, ActorRecord record, ClassModel layer, Field field) {
    if (record.partials().isEmpty()) {
      return asSent(engine, record.actor(), layer, field);
    }
    return take(
        engine,
        layer,
        field,
        /* rounds= */ true,
        (rows, context) ->
            engine.absentReferences.read(new ActorProperty(record, layer, field), rows, context));
  }

  private static BiConsumer<Rows, Context> readerOf(Object actor, ClassModel layer, Field field) {
    return (rows, context) -> layer.layer.read(actor, field.index, new RowCursor(rows, context));
  }

  private static Snapshot take(
      Engine engine,
      ClassModel layer,
      Field field,
      boolean rounds,
      BiConsumer<Rows, Context> reader) {
    Handles targets =
        new Handles() {
          @Override
          public Handle ofActor(Object target) {
            return new Target(target, engine.actors.recordOf(target));
          }

          @Override
          public Handle ofNetId(int netId) {
            Object target = engine.actors.find(netId);
            return target == null ? new Target(netId) : ofActor(target);
          }
        };
    Snapshot snapshot = new Snapshot(layer, field);
    Context context = engine.env.context.fork(targets);
    context.rounds = rounds;
    try {
      reader.accept(snapshot.rows, context);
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

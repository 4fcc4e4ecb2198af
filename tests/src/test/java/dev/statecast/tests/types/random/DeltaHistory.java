package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Limits;
import dev.statecast.WorldSchema;
import dev.statecast.generated.Layer;
import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** One layer of one actor through time, below any world: its stored values and every past state. */
final class DeltaHistory {
  private final Object actor;
  private final Layer<Object> layer;
  private final Layout layout;
  private final Context context = newContext();
  private final Rows stored;

  /** The whole state at each stamp, starting with nothing at 0. */
  private final List<byte[]> states = new ArrayList<>(List.of(new byte[0]));

  @SuppressWarnings("unchecked") // It is the actor's own class's replicator.
  DeltaHistory(WorldSchema schema, Object actor) throws ReflectiveOperationException {
    this.actor = actor;
    Class<?> type = actor.getClass();
    String replicator = type.getPackageName() + "." + type.getSimpleName() + "Replicator";
    layer =
        (Layer<Object>) type.getClassLoader().loadClass(replicator).getMethod("get").invoke(null);
    Description description = Description.parse(schema.description());
    layout =
        new Layouts(description)
            .of(description.require(Declaration.Kind.CLASS, type.getSimpleName()));
    stored = new Rows(layout, 1);
  }

  /** Ends a tick, and returns its stamp. */
  int capture() {
    context.stamp = states.size();
    for (Field field : layout.fields) {
      layer.read(actor, field.index, RowCursor.of(stored, context));
    }
    states.add(deltaSince(0));
    return context.stamp;
  }

  /** Has every property's copy fail at each of its composite values in turn. */
  private void checkFailedCopiesLeaveNoTrace() {
    context.stamp = states.size();
    for (Field field : layout.fields) {
      Rows before = new Rows(layout, 1);
      byte[] whole = deltaSince(0);
      ProtobufRows.read(new WireReader().wrap(whole, 0, whole.length), before, 0, newContext());
      for (int successes = 0; !copies(field, successes); successes += 1 + successes / 2) {
        assertWithMessage("%s after %s values", field.path, successes)
            .that(stored.sameValue(0, field, before, 0))
            .isTrue();
      }
    }
  }

  private boolean copies(Field field, int successes) {
    int[] left = {successes};
    context.onCopy =
        value -> {
          if (left[0]-- == 0) {
            throw new ConcurrentModificationException();
          }
        };
    try {
      layer.read(actor, field.index, RowCursor.of(stored, context));
      return true;
    } catch (ConcurrentModificationException e) {
      return false;
    } finally {
      context.onCopy = null;
    }
  }

  byte[] deltaSince(int stamp) {
    return encode(stored, stamp);
  }

  /** Applies every delta since some stamp to every state from that stamp on. */
  void checkAllOverlaps() {
    for (int since = 0; since < states.size(); since++) {
      byte[] delta = deltaSince(since);
      for (int held = since; held < states.size(); held++) {
        check(delta, since, held);
      }
    }
  }

  private void check(byte[] delta, int since, int held) {
    Receiver receiver = new Receiver();
    receiver.apply(states.get(held));
    receiver.apply(delta);
    receiver.assertCurrent("the delta since " + since + " on the state at " + held);

    // What the receiver stamps must make true deltas in turn, or it could not pass them on.
    Receiver next = new Receiver();
    next.apply(states.get(held));
    next.apply(encode(receiver.rows, 1));
    next.assertCurrent("the delta since " + since + " passed on from the state at " + held);
  }

  private byte[] encode(Rows rows, int since) {
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, rows, 0, layout.fields, since);
    return out.toByteArray();
  }

  private static Context newContext() {
    return new Context(Handles.NONE, Limits.defaults());
  }

  private final class Receiver {
    final Context receiving = newContext();
    final Rows rows = new Rows(layout, 1);
    final Object replica =
        Instantiator.of(actor.getClass(), layer.constructors(), Set.of())
            .create(Instantiator.Arguments.NONE);

    void apply(byte[] message) {
      ProtobufRows.read(new WireReader().wrap(message, 0, message.length), rows, 0, receiving);
      if (receiving.stamp == 1) {
        assertThat(receiving.heap.charged()).isEqualTo(HeapSize.of(rows, 0));
      } else {
        assertThat(receiving.heap.charged()).isAtLeast(HeapSize.of(rows, 0));
      }
      for (Field field : layout.fields) {
        if (rows.stamp(0, field) == receiving.stamp) {
          layer.write(RowCursor.of(rows, receiving), field.index, replica);
        }
      }
      receiving.stamp++;
    }

    void assertCurrent(String what) {
      Portrait portrait = Portrait.ofReplicas(unused -> 0);
      for (JavaType.Slot slot : JavaType.of(actor.getClass()).slots()) {
        if (slot.field().getDeclaringClass() == actor.getClass()) {
          assertWithMessage("%s after %s", slot.field(), what)
              .that(portrait.of(slot.type(), slot.get(replica)))
              .isEqualTo(portrait.of(slot.type(), slot.get(actor)));
        }
      }
    }
  }

  /** Changes an actor for some ticks, then checks every overlap. */
  static void checkRandomHistory(WorldSchema schema, Class<?> type, long seed)
      throws ReflectiveOperationException {
    Random random = new Random(seed);
    RandomEdits edits = new RandomEdits(random, List.of());
    Object actor = JavaType.of(type).construct();
    DeltaHistory history = new DeltaHistory(schema, actor);
    for (int tick = 0; tick < 10; tick++) {
      for (int i = random.nextInt(25); i > 0; i--) {
        edits.editOneProperty(actor);
      }
      if (random.nextBoolean()) {
        history.checkFailedCopiesLeaveNoTrace();
      }
      history.capture();
    }
    history.checkAllOverlaps();
  }
}

package dev.statecast;

import dev.statecast.generated.Fields;
import dev.statecast.generated.StateType;
import dev.statecast.internal.model.StateSource;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state message of one layer: the properties that one class declares, each with presence. */
public abstract class State extends Message {
  /** The references of a message that belongs to no world: NetIds, resolved by the caller. */
  private record DetachedHandles(References references) implements Handles {
    @Override
    public @Nullable Handle ofActor(Object actor) {
      int netId = references.netId(actor);
      return netId == NetId.NONE ? null : ofNetId(netId);
    }

    @Override
    public @Nullable Object resolve(Handle handle) {
      return references.find(handle.netId, Object.class);
    }
  }

  private final Rows values;
  private @Nullable Context context;

  /** For generated code. */
  protected State(StateType type) {
    values = new Rows(((StateSource) type).layout, 1);
  }

  /** Whether no property is present. */
  public final boolean isEmpty() {
    return Arrays.stream(values.layout.fields).allMatch(field -> values.stamp(0, field) == 0);
  }

  @Override
  public final void clear() {
    values.resize(0);
    values.resize(1);
  }

  @Override
  public final String toString() {
    return JsonPrinter.print(values, 0);
  }

  /** For generated code: the values. */
  protected final Fields fields() {
    if (context == null) {
      context = newContext();
      // The references inside may resolve differently each time.
      context.rebuilds = true;
    }
    return RowCursor.of(values, context);
  }

  /** For generated code: the values, for a property that has references inside. */
  protected final Fields fields(References references) {
    Fields fields = fields();
    Objects.requireNonNull(context).handles = new DetachedHandles(references);
    return fields;
  }

  /** Sets a property to what its actor had at the first send. The references have been given. */
  final void setFirst(ActorProperty property) {
    property.readFirstValue(values, Objects.requireNonNull(context));
  }

  final void clear(Field field) {
    values.unset(0, field);
  }

  @Override
  final void write(WireWriter out) {
    ProtobufRows.write(out, values, 0, values.layout.fields, 0);
  }

  @Override
  final void read(WireReader in, Context decoding) {
    ProtobufRows.read(in, values, 0, decoding);
  }
}

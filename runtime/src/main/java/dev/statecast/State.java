package dev.statecast;

import dev.statecast.generated.Fields;
import dev.statecast.generated.Shape;
import dev.statecast.internal.asset.AssetTable;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state message of one layer: the properties that one class declares, each with presence.
 *
 * <p>Its generated subclass has {@code hasX}, {@code getX} and {@code setX} for each property. A
 * reference is a NetId there, or 0, and a value with references inside needs {@link References}.
 * The protected methods are for that subclass, and take a property's index.
 */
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

  private final @Nullable Replicator<?, ?> layer;
  private final Rows values;
  private @Nullable Context context;

  /** For generated code. */
  protected State(Replicator<?, ?> layer) {
    this.layer = layer;
    values = new Rows(layer.stateType.layout, 1);
  }

  /** A state that has no accessors. */
  State(Layout layout) {
    layer = null;
    values = new Rows(layout, 1);
  }

  /** Gives the accessors the assets that they need, if any. {@link References} bring their own. */
  public final void useAssets(Assets assets) {
    context().assets = (AssetTable) assets;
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

  protected final boolean has(int property) {
    return fields().has(property);
  }

  protected final boolean getBoolean(int property) {
    return fields().getBoolean(property);
  }

  protected final int getInt(int property) {
    return fields().getInt(property);
  }

  protected final long getLong(int property) {
    return fields().getLong(property);
  }

  protected final float getFloat(int property) {
    return fields().getFloat(property);
  }

  protected final double getDouble(int property) {
    return fields().getDouble(property);
  }

  protected final int getNetId(int property) {
    return fields().getNetId(property);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Its accessor knows the property's type.
  protected final <T> @Nullable T get(int property) {
    return this.<T>shape(property).load(fields(), property);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  protected final <T> @Nullable T getWith(int property, References references) {
    return this.<T>shape(property).load(fields(references), property);
  }

  protected final void setBoolean(int property, boolean value) {
    fields().setBoolean(property, value);
  }

  protected final void setInt(int property, int value) {
    fields().setInt(property, value);
  }

  protected final void setLong(int property, long value) {
    fields().setLong(property, value);
  }

  protected final void setFloat(int property, float value) {
    fields().setFloat(property, value);
  }

  protected final void setDouble(int property, double value) {
    fields().setDouble(property, value);
  }

  protected final void setNetId(int property, int netId) {
    fields().setNetId(property, netId);
  }

  protected final void set(int property, @Nullable Object value) {
    shape(property).store(fields(), property, value);
  }

  protected final void setWith(int property, @Nullable Object value, References references) {
    shape(property).store(fields(references), property, value);
  }

  @SuppressWarnings("unchecked") // An accessor has the type of its property's shape.
  private <T> Shape<T> shape(int property) {
    return (Shape<T>) Objects.requireNonNull(Objects.requireNonNull(layer).shape(property));
  }

  private Fields fields() {
    return RowCursor.of(values, context());
  }

  private Context context() {
    if (context == null) {
      context = newContext();
      // The references inside may resolve differently each time.
      context.rebuilds = true;
    }
    return context;
  }

  /** The values, for a property that has references inside. */
  final Fields fields(References references) {
    context().handles = new DetachedHandles(references);
    useAssets(references.assets());
    return fields();
  }

  /** Sets a property to what its actor had at the first send. The references have been given. */
  final void setFirst(ActorProperty property) {
    property.readFirstValue(values, context());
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

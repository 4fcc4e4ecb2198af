package dev.statecast;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.tracking.TrackedFrame;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The message of a channel: for each layer, its states by NetId. One from a {@link ChangeTracker}
 * also says which actors come and go.
 */
public abstract class ChannelData extends Message {
  final WorldSchema schema;

  private @Nullable TrackedFrame frame;

  /** By class number. A fixed-id layer's one state is under its NetId. */
  private final Map<Integer, Map<Integer, State>> layers = new TreeMap<>();

  /** For generated code. */
  protected ChannelData(WorldSchema schema) {
    this.schema = schema;
  }

  /**
   * The NetIds of the actors that a tracker's message spawns for everyone, or sends whole because
   * they have a new holder. What only an owner may see is in no accessor.
   */
  public final List<Integer> spawned() {
    return frame == null ? List.of() : frame.spawned();
  }

  /** The NetIds of the actors that a tracker's message removes, of those that everyone sees. */
  public final List<Integer> removed() {
    return frame == null ? List.of() : frame.removed();
  }

  @Override
  public final void clear() {
    frame = null;
    layers.values().forEach(Map::clear);
  }

  @Override
  public final String toString() {
    StringJoiner all = new StringJoiner(", ", "{", "}");
    layers.forEach(
        (number, states) -> {
          StringJoiner layer = new StringJoiner(", ", "{", "}");
          states.forEach(
              (netId, state) -> layer.add('"' + Integer.toUnsignedString(netId) + "\": " + state));
          if (!states.isEmpty()) {
            all.add(JsonPrinter.quote(model(number).name) + ": " + layer);
          }
        });
    return all.toString();
  }

  /** For generated code: a layer's live map. */
  @SuppressWarnings("unchecked") // A layer's map holds only its own replicator's states.
  protected final <S extends State> Map<Integer, S> states(Replicator<?, S> layer) {
    return (Map<Integer, S>) states(model(layer).number);
  }

  /** For generated code: the state of a fixed-id layer. */
  protected final <S extends State> @Nullable S fixedState(Replicator<?, S> layer) {
    return states(layer).get(model(layer).fixedNetId);
  }

  /** For generated code: sets or clears the state of a fixed-id layer. */
  protected final <S extends State> void setFixedState(Replicator<?, S> layer, @Nullable S state) {
    states(layer).compute(model(layer).fixedNetId, (netId, old) -> state);
  }

  final @Nullable TrackedFrame frame() {
    return frame;
  }

  /** Makes an empty message a tracker's. */
  final void set(TrackedFrame tracked, byte[] states) {
    Context context = newContext();
    context.trust(/* trusted= */ true);
    context.spareSlots = context.limits.maxCollectionSize();
    read(WireReader.of(states), context);
    frame = tracked;
  }

  final byte[] stateBytes() {
    WireWriter out = new WireWriter();
    writeStates(out);
    return out.toByteArray();
  }

  @Override
  final void write(WireWriter out) {
    writeStates(out);
    if (frame != null) {
      frame.write(out);
    }
  }

  private void writeStates(WireWriter out) {
    layers.forEach(
        (number, states) ->
            states.forEach(
                (netId, state) -> {
                  ClassModel layer = model(number);
                  int start = LayerEntries.begin(out, layer, netId);
                  int body = out.size();
                  state.write(out);
                  LayerEntries.end(out, layer, start, body);
                }));
  }

  @Override
  final void read(WireReader in, Context context) {
    // As in any protobuf map, only the last entry with a key counts.
    Map<Long, Integer> entriesLeft = new HashMap<>();
    int start = in.position();
    TrackedFrame tracked = TrackedFrame.read(in);
    if (tracked != null && frame != null) {
      throw new MalformedException("a tracker's messages do not merge; clear() this one first");
    }
    frame = tracked != null ? tracked : frame;
    in.seek(start);
    LayerEntries.Reader count =
        (layer, netId) -> entriesLeft.merge(key(layer, netId), 1, Integer::sum);
    LayerEntries.readAll(in, schema.model, context, count);
    in.seek(start);
    LayerEntries.Reader readLast =
        (layer, netId) -> {
          if (entriesLeft.merge(key(layer, netId), -1, Integer::sum) == 0) {
            states(layer.number).computeIfAbsent(netId, id -> newState(layer)).read(in, context);
          }
        };
    LayerEntries.readAll(in, schema.model, context, readLast);
  }

  private State newState(ClassModel layer) {
    Replicator<?, ?> generated = schema.replicators.get(layer.number);
    return generated == null ? new BareState(layer.layout) : generated.newState();
  }

  private static long key(ClassModel layer, int netId) {
    return (long) netId << 32 | layer.number;
  }

  private Map<Integer, State> states(int number) {
    return layers.computeIfAbsent(number, n -> new TreeMap<>(Integer::compareUnsigned));
  }

  private ClassModel model(int number) {
    return Objects.requireNonNull(schema.model.byNumber(number));
  }

  private ClassModel model(Replicator<?, ?> layer) {
    return schema.model.require(layer.actorClass);
  }
}

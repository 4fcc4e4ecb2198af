package dev.statecast.internal.call;

import dev.statecast.generated.Fields;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.HeapBudget;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The arguments, result or fields of one call, and the actors that they name. */
public final class CallValues implements Handles {
  public final CallSource source;
  final IntList named = new IntList();
  private final Environment env;
  private final Actors actors;
  private final Components components;
  private final Context context;
  private final Rows rows;

  CallValues(Environment env, Actors actors, Components components, CallSource source) {
    this.env = env;
    this.actors = actors;
    this.components = components;
    this.source = source;
    context = new Context(this, env.limits);
    rows = new Rows(source.layout, 1);
  }

  /** For the values of an RPC. */
  public ProcedureSource procedure() {
    return (ProcedureSource) source;
  }

  public boolean isForAuthority() {
    return procedure().route == ProcedureSource.Route.AUTHORITY;
  }

  public Fields fields() {
    return RowCursor.of(rows, context).demandingValues();
  }

  /** Whether the game's types have refused to be built from these values. */
  boolean wereRejected() {
    return RowCursor.of(rows, context).hasRejected();
  }

  /** Copies the game's values in, or throws an exception that names the call. */
  CallValues capture(Consumer<Fields> values) {
    try {
      values.accept(fields());
      return this;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("cannot send " + source + ": " + e.getMessage(), e);
    }
  }

  /** Throws {@link MalformedException} if the bytes are bad. */
  CallValues decode(byte[] bytes, Peer from, HeapBudget heap) {
    context.limitCollisions(from.isTrusted());
    context.heap = heap;
    context.names = env.context.names;
    context.unknown = env.context.unknown;
    ProtobufRows.read(new WireReader().wrap(bytes, 0, bytes.length), rows, 0, context);
    return this;
  }

  /** The heap that the values take, here or at their receiver. It takes time for every element. */
  public long heapBytes() {
    return HeapSize.of(rows, 0);
  }

  /** The work that building the game's values has taken. */
  long steps() {
    return context.steps;
  }

  /** Leaves the values so far out of what is encoded, as an answer leaves out the arguments. */
  void startResult() {
    for (Field field : source.layout.fields) {
      if (field.member.name().equals("result")) {
        rows.unset(0, field);
      }
    }
    context.stamp++;
  }

  byte[] encode() {
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, rows, 0, source.layout.fields, context.stamp - 1);
    return out.toByteArray();
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    // Peers have a released component until the end of the frame that takes this call.
    ActorRecord released = components.released.recordOf(actor);
    ActorRecord record = released != null ? released : components.recordForCall(actor);
    if (record == null) {
      // One that is merely not spawned is null; one that never can be is a mistake.
      env.schema.require(actor.getClass());
    }
    return record == null ? null : ofNetId(record.netId);
  }

  @Override
  public Handle ofNetId(int netId) {
    named.add(netId);
    return new Handle(netId, null);
  }

  /** Also finds a replica that goes at the end of this frame. */
  @Override
  public @Nullable Object resolve(Handle handle) {
    return actors.find(handle.netId);
  }
}

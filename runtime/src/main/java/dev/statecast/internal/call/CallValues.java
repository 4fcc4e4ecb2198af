package dev.statecast.internal.call;

import dev.statecast.generated.Fields;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.Member;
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
  /** The parts of a world in which the values of its calls look for actors. */
  public record Scope(Environment env, Actors actors, Components components) {}

  public final CallSource source;
  final IntList named = new IntList();
  private final Scope scope;
  private final Context context;
  private final Rows rows;

  /** Null unless they have come from a peer. */
  private @Nullable Peer sender;

  CallValues(Scope scope, CallSource source) {
    this.scope = scope;
    this.source = source;
    context = scope.env.context.fork(this);
    context.onWarning = scope.env.context.onWarning;
    rows = new Rows(scope.env.schema.layoutOf(source), 1);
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
    sender = from;
    context.trust(from.isTrusted());
    context.heap = heap;
    context.names = scope.env.context.names;
    context.unknown = scope.env.context.unknown;
    ProtobufRows.read(WireReader.of(bytes), rows, 0, context);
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

  /** From here on only new values are encoded, so that an answer does not repeat the arguments. */
  void startResult() {
    for (Field field : rows.layout.fields) {
      if (field.member.name().equals(Member.RESULT)) {
        rows.unset(0, field);
      }
    }
    context.stamp++;
  }

  byte[] encode() {
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, rows, 0, rows.layout.fields, context.stamp - 1);
    return out.toByteArray();
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    // Peers keep a released component until the end of the frame that carries this call.
    ActorRecord released = scope.components.released.recordOf(actor);
    ActorRecord record = released != null ? released : scope.components.recordForCall(actor);
    if (record == null) {
      // An object that is merely not spawned is sent as null. One of an unknown class throws.
      scope.env.schema.require(actor.getClass());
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
    if (sender == null) {
      return scope.actors.find(handle.netId);
    }
    // An answer may come from a peer that has left the partition which asked.
    boolean hasLeft = Partition.areApart(scope.env.partition, sender.partition);
    return scope.actors.findFrom(hasLeft ? null : sender.partition, handle.netId);
  }
}

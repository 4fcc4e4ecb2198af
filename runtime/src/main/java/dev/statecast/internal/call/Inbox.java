package dev.statecast.internal.call;

import dev.statecast.internal.authority.Components;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Congestion;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Throttle;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.util.Hooks;
import dev.statecast.internal.value.HeapBudget;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls of the frame that is being applied: decoded with it, and delivered after its state. */
public final class Inbox {
  public static final String UNKNOWN_KIND = "a kind of call";

  /**
   * @param heapBytes what it takes to keep it
   */
  private record Arrival(Peer from, Call call, @Nullable CallValues values, long heapBytes) {
    boolean namesActors() {
      return call.netId != 0 || (values != null && values.named.size() > 0);
    }
  }

  public final Hooks<CallRouter> routers = new Hooks<>(new CallRouter[0]);

  /** A reader that is congested by calls which no client is known to have caused. */
  public @Nullable Congestion unexplained;

  private final Environment env;
  private final Actors actors;
  private final Components components;
  private final Outbox outbox;
  private final Map<CallKind, CallHandler> handlers = new EnumMap<>(CallKind.class);
  private final List<Arrival> arrivals = new ArrayList<>();
  private final HeapBudget heap = new HeapBudget();
  private int calls;

  public Inbox(Environment env, Actors actors, Components components, Outbox outbox) {
    this.env = env;
    this.actors = actors;
    this.components = components;
    this.outbox = outbox;
    CallHandler answers = (from, call, values) -> Requests.of(from).answer(call, values);
    handle(CallKind.RESULT, answers);
    handle(CallKind.FAILURE, answers);
  }

  public void handle(CallKind kind, CallHandler handler) {
    handlers.put(kind, handler);
  }

  /** Reads one call, with the reader inside its message. */
  public void read(Peer peer, WireReader in) {
    Call call = Call.read(in);
    // Others can make this world ask, so answers must not count against the peer that gives them.
    if (call == null || !Requests.of(peer).expects(call)) {
      countCall(peer);
    }
    if (call == null) {
      env.context.unknown.accept(UNKNOWN_KIND);
      return;
    }
    for (CallRouter router : routers.all) {
      if (router.takesOnReading(peer, call)) {
        return;
      }
    }
    CallSource source =
        switch (call.kind) {
          case EVENT -> env.schema.calls.event(call.number);
          case RPC -> env.schema.calls.procedure(call.number);
          case RESULT -> Requests.of(peer).sourceOf(call.request);
          default -> null;
        };
    if (source == null && (call.kind == CallKind.EVENT || call.kind == CallKind.RPC)) {
      env.context.unknown.accept(nameOfUnknown(peer, call));
    }
    long chargedBefore = heap.charged();
    CallValues values =
        source == null
            ? null
            : new CallValues(env, actors, components, source).decode(call.values, peer, heap);
    arrivals.add(new Arrival(peer, call, values, call.heapBytes(heap.charged() - chargedBefore)));
  }

  public boolean isEmpty() {
    return arrivals.isEmpty();
  }

  /** Forgets the last frame's calls, since none of a bad frame counts. */
  public void startFrame(Peer from) {
    calls = 0;
    arrivals.clear();
    from.limit(heap);
  }

  /**
   * Runs the frame's calls, or holds them back.
   *
   * @param removesActors whether the frame does, so that the calls which name any should not wait
   */
  public void deliver(boolean removesActors) {
    int urgent = removesActors ? arrivals.size() : 0;
    while (urgent > 0 && !arrivals.get(urgent - 1).namesActors()) {
      urgent--;
    }
    for (int i = 0; i < arrivals.size(); i++) {
      Arrival arrival = arrivals.get(i);
      // A handler that closes a cheater's connection must have heard the last of it.
      if (arrival.from().closeReason() == null) {
        Throttle throttle = arrival.from().throttle;
        if (throttle.admits(i < urgent)) {
          run(arrival);
        } else {
          throttle.hold(() -> run(arrival), arrival.heapBytes());
        }
      }
    }
    arrivals.clear();
  }

  private void countCall(Peer peer) {
    peer.session.spendMessages(1);
    if (!peer.isTrusted() && ++calls > env.limits.maxCallsPerClientFrame()) {
      throw new MalformedException(
          "more than "
              + env.limits.maxCallsPerClientFrame()
              + " calls in a frame (Limits.maxCallsPerClientFrame)");
    }
  }

  private void run(Arrival arrival) {
    Peer from = arrival.from();
    CallHandler handler = handlers.get(arrival.call().kind);
    from.throttle.noteInput(arrival.call().wireBytes, unexplained);
    outbox.cause = from;
    try {
      if (handler == null) {
        env.context.unknown.accept(UNKNOWN_KIND);
      } else {
        handler.deliver(from, arrival.call(), arrival.values());
      }
    } finally {
      outbox.cause = null;
    }
    if (arrival.values() != null) {
      from.throttle.noteWork(arrival.values().steps());
    }
  }

  private static String nameOfUnknown(Peer peer, Call call) {
    if (peer.schema == null) {
      throw new MalformedException(call.kind + " " + call.number + " is not in the schema");
    }
    return peer.schema.ofCall(
        call.kind == CallKind.EVENT ? Declaration.Kind.EVENT : Declaration.Kind.RPC, call.number);
  }
}

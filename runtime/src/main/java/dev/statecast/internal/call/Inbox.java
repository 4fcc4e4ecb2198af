package dev.statecast.internal.call;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Congestion;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.CallKind;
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

  /** A decoded call, with the heap that it takes if it has to wait. */
  private record Arrival(Peer from, Call call, @Nullable CallValues values, long heapBytes) {
    boolean namesActors() {
      return call.netId != 0 || (values != null && values.named.size() > 0);
    }
  }

  public final Hooks<CallRouter> routers = new Hooks<>(new CallRouter[0]);

  private final Environment env;
  private final CallValues.Scope scope;
  private final Outbox outbox;
  private final Map<CallKind, CallHandler> handlers = new EnumMap<>(CallKind.class);
  private final CallHandler unhandled;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final HeapBudget heap = new HeapBudget();
  private int callsInFrame;

  /** A reader that is congested by calls which no client is known to have caused. */
  private @Nullable Congestion unexplained;

  public Inbox(CallValues.Scope scope, Outbox outbox) {
    env = scope.env();
    this.scope = scope;
    this.outbox = outbox;
    unhandled = (from, call, values) -> env.context.unknown.accept(UNKNOWN_KIND);
    CallHandler answers = (from, call, values) -> Requests.of(from).answer(call, values);
    handle(CallKind.RESULT, answers);
    handle(CallKind.FAILURE, answers);
  }

  public void handle(CallKind kind, CallHandler handler) {
    handlers.put(kind, handler);
  }

  /** Measures each peer's congestion, and returns how many clients' calls are being held back. */
  public int startReceive(List<Peer> peers) {
    int throttled = 0;
    unexplained = null;
    for (int i = 0; i < peers.size(); i++) {
      Peer peer = peers.get(i);
      peer.congestion.startReceive();
      unexplained = peer.congestion.hasUnknownCause() ? peer.congestion : unexplained;
      throttled += peer.throttle.isHolding() ? 1 : 0;
    }
    return throttled;
  }

  /** Reads one call, with the reader inside its message. */
  public void read(Peer peer, WireReader in) {
    Call call = Call.read(in);
    // Answers are not rate-limited: one client could make this world ask another too much.
    if (call == null || !Requests.of(peer).expects(call)) {
      peer.session.spendMessage();
      int most = env.limits.maxCallsPerClientFrame();
      peer.checkLimit(
          ++callsInFrame <= most, most, "calls in a frame (Limits.maxCallsPerClientFrame)");
    }
    if (call == null) {
      env.context.unknown.accept(UNKNOWN_KIND);
      return;
    }
    call.ack = peer.session.ackOfFrame;
    for (CallRouter router : routers.all) {
      if (router.takesOnReading(peer, call)) {
        return;
      }
    }
    CallSource source =
        switch (call.kind) {
          case EVENT -> env.schema.calls.event(call.number);
          case RPC ->
              env.schema.calls.procedure(call.number) instanceof ProcedureSource rpc ? rpc : null;
          case RESULT -> Requests.of(peer).sourceOf(call.request);
          default -> null;
        };
    if (source == null && (call.kind == CallKind.EVENT || call.kind == CallKind.RPC)) {
      if (peer.schema == null) {
        throw new MalformedException(call.kind + " " + call.number + " is not in the schema");
      }
      env.context.unknown.accept(peer.schema.ofCall(call.kind == CallKind.EVENT, call.number));
    }
    long chargedBefore = heap.charged();
    CallValues values =
        source == null ? null : new CallValues(scope, source).decode(call.values, peer, heap);
    arrivals.add(new Arrival(peer, call, values, call.heapBytes(heap.charged() - chargedBefore)));
  }

  public boolean isEmpty() {
    return arrivals.isEmpty();
  }

  /** Forgets the last frame's calls, since none of a bad frame counts. */
  public void startFrame(Peer from) {
    callsInFrame = 0;
    arrivals.clear();
    from.limit(heap);
  }

  /** Runs the frame's calls or holds them back. Those that may name a removed actor are urgent. */
  public void deliver(boolean removesActors) {
    int urgent = removesActors ? arrivals.size() : 0;
    while (urgent > 0 && !arrivals.get(urgent - 1).namesActors()) {
      urgent--;
    }
    for (int i = 0; i < arrivals.size(); i++) {
      Arrival arrival = arrivals.get(i);
      Peer from = arrival.from;
      // Once a handler has closed a cheater's connection, none of its other calls may run.
      if (from.closeReason() == null && from.throttle.admits(i < urgent)) {
        run(arrival);
      } else if (from.closeReason() == null) {
        from.throttle.hold(() -> run(arrival), arrival.heapBytes);
      }
    }
    arrivals.clear();
  }

  private void run(Arrival arrival) {
    Peer from = arrival.from;
    from.throttle.noteInput(arrival.call.wireBytes, unexplained);
    outbox.cause = from;
    try {
      handlers
          .getOrDefault(arrival.call.kind, unhandled)
          .deliver(from, arrival.call, arrival.values);
    } finally {
      outbox.cause = null;
    }
    if (arrival.values != null) {
      from.throttle.noteWork(arrival.values.steps());
    }
  }
}

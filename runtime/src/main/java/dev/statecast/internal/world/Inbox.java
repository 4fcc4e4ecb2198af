package dev.statecast.internal.world;

import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.value.HeapBudget;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls of the frame that is being applied: decoded with it, and delivered after its state. */
final class Inbox {
  /**
   * @param heapBytes what it takes to keep it
   */
  record Arrival(Peer from, Call call, @Nullable CallValues values, long heapBytes) {
    boolean namesActors() {
      return call.netId != 0 || (values != null && values.named.size() > 0);
    }
  }

  private final Engine engine;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final HeapBudget heap = new HeapBudget();
  private int calls;

  Inbox(Engine engine) {
    this.engine = engine;
  }

  /** Reads one call, with the reader inside its message. */
  void read(Peer peer, WireReader in) {
    Call call = Call.read(in);
    // Others can make this world ask, so answers must not count against the peer that gives them.
    if (call == null || !peer.requests.expects(call)) {
      countCall(peer);
    }
    if (call == null) {
      engine.context.unknown.accept("a kind of call");
      return;
    } else if (call.kind == Call.Kind.NOTE && engine.succession.read(peer, call)) {
      return;
    }
    CallSource source =
        switch (call.kind) {
          case EVENT -> engine.schema.calls.event(call.number);
          case RPC -> engine.schema.calls.procedure(call.number);
          case RESULT -> peer.requests.sourceOf(call.request);
          default -> null;
        };
    if (source == null && (call.kind == Call.Kind.EVENT || call.kind == Call.Kind.RPC)) {
      engine.context.unknown.accept(peer.nameOfUnknown(call));
    }
    long chargedBefore = heap.charged();
    CallValues values =
        source == null ? null : new CallValues(engine, source).decode(call.values, peer, heap);
    arrivals.add(new Arrival(peer, call, values, call.heapBytes(heap.charged() - chargedBefore)));
  }

  boolean isEmpty() {
    return arrivals.isEmpty();
  }

  /** Forgets the last frame's calls, since none of a bad frame counts. */
  void startFrame(Peer from) {
    calls = 0;
    arrivals.clear();
    from.limit(heap);
  }

  /**
   * @param removesActors whether the frame does, so that the calls which name any should not wait
   */
  void deliver(boolean removesActors) {
    int urgent = removesActors ? arrivals.size() : 0;
    while (urgent > 0 && !arrivals.get(urgent - 1).namesActors()) {
      urgent--;
    }
    for (int i = 0; i < arrivals.size(); i++) {
      Arrival arrival = arrivals.get(i);
      // A handler that closes a cheater's connection must have heard the last of it.
      if (arrival.from().closeReason() == null) {
        arrival.from().throttle.offer(arrival, i < urgent);
      }
    }
    arrivals.clear();
  }

  private void countCall(Peer peer) {
    peer.session.spendMessages(1);
    if (!peer.isTrusted() && ++calls > engine.limits.maxCallsPerClientFrame()) {
      throw new MalformedException(
          "more than "
              + engine.limits.maxCallsPerClientFrame()
              + " calls in a frame (Limits.maxCallsPerClientFrame)");
    }
  }

  void deliver(Arrival arrival) {
    Peer from = arrival.from();
    Call call = arrival.call();
    CallValues values = arrival.values();
    switch (call.kind) {
      case EVENT -> engine.events.deliver(from, values);
      case RPC -> engine.rpcs.deliver(from, call, values);
      case RESULT, FAILURE -> from.requests.answer(call, values);
      case SUBSCRIBE -> engine.directory.answerRequest(from, call);
      case UNSUBSCRIBE -> engine.directory.endRequested(from, call.text);
      case RECALL, RETURN, DESPAWN -> engine.loans.deliver(from, call);
      case NOTE -> deliverNote(from, call);
    }
  }

  private void deliverNote(Peer from, Call call) {
    Note note = Note.of(call);
    try {
      if (note == null || engine.cluster == null) {
        engine.context.unknown.accept("a kind of call");
      } else {
        engine.cluster.deliver(from, note, Note.read(call.values));
      }
    } catch (MalformedException e) {
      from.abort("bad input: " + e.getMessage());
    }
  }
}

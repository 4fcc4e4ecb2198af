package dev.statecast.internal.net;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** The calls that wait for one peer's next frames. */
public final class CallQueue {
  /** Room kept in a frame for the time and the acknowledgement, which follow the calls. */
  static final int TRAILER_BYTES = 64;

  /** The heap of a place in the queue, whose array grows by half at a time. */
  private static final int SLOT_BYTES = 8;

  /** The outbox's calls up to this serial were queued early, because the peer was closing. */
  public long lastPostFlushed;

  private final Peer peer;
  private Deque<EncodedCall> calls = new ArrayDeque<>(0);
  private int largestCount;
  private long bytes;
  private boolean hasLeftovers;

  CallQueue(Peer peer) {
    this.peer = peer;
  }

  public void add(EncodedCall call) {
    calls.add(call);
    largestCount = Math.max(largestCount, calls.size());
    bytes += call.bytes.length;
    call.retain(peer.memory);
    peer.memory.addShared(SLOT_BYTES);
  }

  /** Whether it is too full for calls relayed from other peers. Half is kept for this world's. */
  public boolean isCrowded() {
    return bytes > peer.env.limits.maxQueuedCallBytes() / 2;
  }

  public long bytes() {
    return bytes;
  }

  /** The heap that would be freed if no other queue had these calls. */
  long heapBytes() {
    return bytes + (long) calls.size() * (SLOT_BYTES + EncodedCall.OVERHEAD_BYTES);
  }

  /** Whether more of a burst waits than a whole frame could take. */
  public boolean isFramesBehind() {
    ClientPacer pacer = peer.session.pacer;
    return hasLeftovers
        && (bytes > peer.maxFrameBytes || (pacer != null && calls.size() > pacer.callsPerFrame));
  }

  /** Whether the last frame had no room for all of them. */
  public boolean hasLeftovers() {
    return hasLeftovers;
  }

  /** Visits each actor that a waiting call names. */
  public void forEachNamed(Actors actors, Consumer<ActorRecord> visitor) {
    for (EncodedCall call : calls) {
      for (int i = 0; i < call.named.size(); i++) {
        ActorRecord named = actors.record(call.named.get(i));
        if (named != null) {
          visitor.accept(named);
        }
      }
    }
  }

  /**
   * Moves the oldest calls that fit in the frame, and returns whether any is reliable. Calls must
   * not come after a frame that may remove their actor, and a last frame ignores the rate.
   */
  public boolean moveTo(WireWriter frame, boolean movesMembers, boolean isLast) {
    ClientPacer pacer = peer.session.pacer;
    boolean reliable = false;
    long decodedBytes = 0;
    for (int count = 0; !calls.isEmpty(); count++) {
      EncodedCall call = calls.element();
      decodedBytes += call.decodedBytes;
      if (!fits(call, frame.size(), count == 0, movesMembers)
          || (pacer != null && !pacer.takes(call, frame.size(), count, decodedBytes, isLast))) {
        break;
      }
      removeOldest();
      frame.raw(call.bytes, 0, call.isWithdrawn ? 0 : call.bytes.length);
      reliable |= call.isReliable();
    }
    hasLeftovers = !calls.isEmpty();
    return reliable;
  }

  /** Closes the peer if more waits than it could be sent in time. */
  public void closeIfOverfull() {
    int most = peer.env.limits.maxQueuedCallBytes();
    long millis = peer.env.limits.horizon().toMillis();
    ClientPacer pacer = peer.session.pacer;
    String limit = pacer == null ? null : pacer.limitPassedBy(calls.size(), bytes, millis / 1e3);
    if (limit != null) {
      String time = "the events and calls that wait would take over " + millis + " ms";
      peer.abort(CloseCause.OVERLOAD, time + " at the server's rate (" + limit + ")");
    } else if (pacer == null && bytes > most) {
      String what = most + " bytes of events and calls";
      peer.abort(
          CloseCause.TOO_SLOW,
          "too slow: over " + what + " wait for it (Limits.maxQueuedCallBytes)");
    }
  }

  void clear() {
    while (!calls.isEmpty()) {
      removeOldest();
    }
  }

  /** A frame with nothing else takes a call of any size, or that would never leave the queue. */
  private boolean fits(EncodedCall call, int frameBytes, boolean isFirst, boolean movesMembers) {
    ClientPacer pacer = peer.session.pacer;
    long size = (long) frameBytes + call.bytes.length;
    if (isFirst
        && (frameBytes <= TRAILER_BYTES
            || (pacer != null && size + TRAILER_BYTES <= pacer.maxFrameBytes))) {
      return true;
    }
    return size + TRAILER_BYTES <= peer.maxFrameBytes
        && (pacer == null || movesMembers || size <= pacer.bytesPerTick);
  }

  private void removeOldest() {
    EncodedCall call = calls.remove();
    bytes -= call.bytes.length;
    call.release(peer.memory);
    peer.memory.addShared(-SLOT_BYTES);
    if (calls.isEmpty() && largestCount > Growth.BURST) {
      calls = new ArrayDeque<>(0);
      largestCount = 0;
    }
  }
}

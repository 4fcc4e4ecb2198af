package dev.statecast.internal.net;

import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntConsumer;

/** The calls that wait for one peer's next frames. */
public final class CallQueue {
  /** A place in the queue, which grows by half at a time. */
  private static final int SLOT_BYTES = 8;

  /** The last of the calls that the peer was given early, as it closed. */
  public long lastPostFlushed;

  private final HeldMemory memory;
  private final int maxBytes;
  private Deque<EncodedCall> calls = new ArrayDeque<>(0);
  private int largestCount;
  private long bytes;
  private boolean hasLeftovers;

  CallQueue(HeldMemory memory, int maxBytes) {
    this.memory = memory;
    this.maxBytes = maxBytes;
  }

  public void add(EncodedCall call) {
    calls.add(call);
    largestCount = Math.max(largestCount, calls.size());
    bytes += call.bytes.length;
    call.retain(memory);
    memory.addShared(SLOT_BYTES);
  }

  /** Whether it has no room for the calls of other peers. The rest is kept for this world's own. */
  public boolean isCrowded() {
    return bytes > maxBytes / 2;
  }

  public long bytes() {
    return bytes;
  }

  /** The heap that would be freed if no other queue had these calls. */
  long heapBytes() {
    return bytes + (long) calls.size() * (SLOT_BYTES + EncodedCall.OVERHEAD_BYTES);
  }

  public int count() {
    return calls.size();
  }

  /** Whether the last frame had no room for all of them. */
  public boolean hasLeftovers() {
    return hasLeftovers;
  }

  public void forEachNamed(IntConsumer netIds) {
    for (EncodedCall call : calls) {
      for (int i = 0; i < call.named.size(); i++) {
        netIds.accept(call.named.get(i));
      }
    }
  }

  /** Moves the oldest calls that the frame has room for, and returns whether any is reliable. */
  public boolean moveTo(WireWriter frame, FrameCapacity room) {
    boolean reliable = false;
    while (!calls.isEmpty() && room.takes(calls.element(), frame.size())) {
      EncodedCall call = removeOldest();
      frame.raw(call.bytes, 0, call.isWithdrawn ? 0 : call.bytes.length);
      reliable |= call.isReliable();
    }
    hasLeftovers = !calls.isEmpty();
    return reliable;
  }

  void clear() {
    while (!calls.isEmpty()) {
      removeOldest();
    }
  }

  private EncodedCall removeOldest() {
    EncodedCall call = calls.remove();
    bytes -= call.bytes.length;
    call.release(memory);
    memory.addShared(-SLOT_BYTES);
    if (calls.isEmpty() && largestCount > Growth.BURST) {
      calls = new ArrayDeque<>(0);
      largestCount = 0;
    }
    return call;
  }
}

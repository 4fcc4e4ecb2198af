package dev.statecast.internal.net;

import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.util.IntList;
import org.jspecify.annotations.Nullable;

/** A call as it goes into a frame. All the queues that it waits in share this one copy. */
public final class EncodedCall {
  /** The heap of this object, its array's header and its list. */
  static final int OVERHEAD_BYTES = 96;

  public final byte[] bytes;

  /** The event or the RPC; null for a call that has no values. */
  public final @Nullable CallSource source;

  final boolean isAnswer;

  /** The NetIds of its actor and of the actors in its values. */
  public final IntList named;

  /** The heap that its values will take at the receiver. */
  public final long decodedBytes;

  /** Whether it is not to be sent after all. */
  public boolean isWithdrawn;

  private int holders;

  public EncodedCall(
      byte[] bytes,
      @Nullable CallSource source,
      boolean isAnswer,
      IntList named,
      long decodedBytes) {
    this.bytes = bytes;
    this.source = source;
    this.isAnswer = isAnswer;
    this.named = named;
    this.decodedBytes = decodedBytes;
  }

  public boolean isReliable() {
    return source == null || source.reliable;
  }

  /** Its heap counts once, for as long as any queue or the outbox has it. */
  public void retain(HeldMemory memory) {
    if (holders++ == 0) {
      memory.addShared(heapBytes());
    }
  }

  public void release(HeldMemory memory) {
    if (--holders == 0) {
      memory.addShared(-heapBytes());
    }
  }

  private long heapBytes() {
    return OVERHEAD_BYTES + bytes.length + (long) named.size() * Integer.BYTES;
  }
}

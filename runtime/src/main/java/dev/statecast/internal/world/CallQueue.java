package dev.statecast.internal.world;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/** The encoded calls that wait for one peer's next frame. */
final class CallQueue {
  /** The last of the calls that the peer was given early, as it closed. */
  long lastLetterFlushed;

  /** The NetIds of the actors that the calls name, for a {@link Backfill} that has yet to start. */
  final IntList named = new IntList();

  private final int maxBytes;
  private @Nullable WireWriter calls;
  private boolean hasReliable;

  CallQueue(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  void add(Call call, boolean reliable) {
    if (calls == null) {
      calls = new WireWriter();
    }
    call.write(calls);
    hasReliable |= reliable;
  }

  /** Whether it has no room for the calls of other peers. The rest is kept for this world's own. */
  boolean isCrowded() {
    return bytes() > maxBytes / 2;
  }

  int bytes() {
    return calls == null ? 0 : calls.size();
  }

  /** Returns whether any of them is reliable. */
  boolean moveTo(WireWriter frame) {
    boolean reliable = hasReliable;
    hasReliable = false;
    if (calls != null) {
      frame.raw(calls.array(), 0, calls.size());
      calls.reset();
      named.release();
    }
    return reliable;
  }
}

package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.net.Peer;

/**
 * How much of a numbered series a peer has. A stream need not repeat itself, but its link may be
 * replaced, or the peer may not have been ready. So what goes unanswered is sent again.
 */
final class SendWindow {
  static final long UNKNOWN = -1;

  private static final long PATIENCE_NANOS = 400_000_000;

  long acked = UNKNOWN;
  long streamed;

  private long progressNanos;

  void acknowledge(long upTo, long nanos) {
    if (upTo > acked) {
      acked = upTo;
      progressNanos = nanos;
    }
  }

  /** What the next message can leave out. */
  long sent(boolean onStream) {
    return onStream ? Math.max(acked, streamed) : acked;
  }

  /** Returns whether it has gone back to what is acknowledged. */
  boolean goBackIfOverdue(long last, long nanos, Peer peer) {
    boolean isOverdue =
        acked < last && nanos - progressNanos > PATIENCE_NANOS + 2e6 * peer.rttMillis();
    if (isOverdue || acked >= last) {
      progressNanos = nanos;
      streamed = acked;
    }
    return isOverdue;
  }
}

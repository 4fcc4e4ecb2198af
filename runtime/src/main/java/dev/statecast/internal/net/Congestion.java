package dev.statecast.internal.net;

/**
 * How much of what waits for one peer, in its queue and its link, is other clients' doing. Past a
 * limit, the {@linkplain Throttle throttles} of those that add to it hold them back.
 */
public final class Congestion {
  private static final int MAX_BYTES_WHILE_READING = 256 << 10;

  /** Three missed heartbeats show that a peer is not reading; its link drains too unevenly. */
  private static final long SILENCE_NANOS = 3_000_000_000L;

  private static final int CRITICAL_WEIGHT = 16;

  private final Peer reader;

  /** Bytes of calls that the game made while it ran another client's call. */
  private double relayed;

  /** Bytes of calls that it made at other times, perhaps for a client's input that it had kept. */
  private double unexplained;

  /** The bytes of both kinds that are still in the outbox. */
  private long posted;

  private long waiting;
  private boolean wasCongested;

  Congestion(Peer reader) {
    this.reader = reader;
  }

  /** Counts a reliable call that has been posted to the peer, for another client's or not. */
  public void add(int bytes, boolean isRelayed, boolean isBroadcast) {
    // A call to this peer alone is most likely one that it asked for, unless much waits already.
    if (isRelayed
        || isBroadcast
        || reader.session.waitingBytes + reader.calls.bytes() > maxBytes()) {
      relayed += isRelayed ? bytes : 0;
      unexplained += isRelayed ? 0 : bytes;
      posted += bytes;
    }
  }

  /** Shrinks both counts by the fraction of its backlog that the peer has read since the send. */
  public void startReceive() {
    if (relayed + unexplained > 0) {
      long before = waiting;
      waiting = reader.queuedBytes();
      scale((waiting + posted) / (double) Math.max(1, before + posted));
    }
    wasCongested = relayed + unexplained > 0 && excess() > 0;
  }

  public void endSend() {
    if (relayed + unexplained > 0) {
      waiting = reader.queuedBytes();
      posted = 0;
      scale(waiting / (relayed + unexplained));
    }
  }

  /** As of the start of the receive, so that every client which is held back for it gets a turn. */
  boolean wasCongested() {
    return wasCongested && reader.closeReason() == null;
  }

  /** By how many bytes it is past the limit, if this is positive. */
  public double excess() {
    return relayed + unexplained - limit();
  }

  /** What a byte costs its cause. Far past the limit, many connections may be flooding together. */
  int weight() {
    return excess() > maxBytes() ? CRITICAL_WEIGHT : 1;
  }

  /** Whether it is congested mostly by calls that no client is known to have caused. */
  public boolean hasUnknownCause() {
    return wasCongested && unexplained > relayed;
  }

  /** Holding others back does not help a peer that is not reading, until its queue fills. */
  private long limit() {
    return reader.session.isSuspended() || reader.session.heartbeat.silentNanos() > SILENCE_NANOS
        ? maxBytes()
        : Math.min(MAX_BYTES_WHILE_READING, maxBytes() / 2);
  }

  private long maxBytes() {
    return reader.env.limits.maxQueuedCallBytes() / 4;
  }

  private void scale(double factor) {
    relayed *= Math.min(1, factor);
    unexplained *= Math.min(1, factor);
  }
}

package dev.statecast.internal.world;

import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How far one peer has been sent one channel. */
final class Subscription {
  final Peer peer;
  final Fanout channel;

  /** Enters and leaves up to this stamp have been sent; 0 before the first frame. */
  int membersSince;

  /** Values up to this stamp are sure to arrive. An interval lets it lag behind. */
  int valuesSince;

  /** When values were last sent. */
  long servedNanos;

  long intervalNanos;

  /** Whether the next frame is to take every member away. */
  boolean ending;

  /** Whether the next frame is to have its values whatever the interval and the budget. */
  boolean forced;

  /** Whether the peer asked for it, and so may end it. */
  boolean requested;

  /** Scales the channel's priority for this peer. */
  double weight = 1;

  /** The slots whose members the peer has not been sent, as of {@link #membersSince}. */
  @Nullable BitSet hidden;

  /** Set while a large channel is being sent to it in parts. */
  @Nullable Backfill backfill;

  /** The last tick in which its values were due and had changed. */
  long dueTick;

  /**
   * The first tick of the datagrams that all have its values; 0 if none of them is still needed.
   */
  private long unconfirmedFrom;

  Subscription(Peer peer, Fanout channel) {
    this.peer = peer;
    this.channel = channel;
    servedNanos = peer.engine.nowNanos;
  }

  static int checkInterval(int millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("an interval cannot be negative: " + millis);
    }
    return millis;
  }

  static long toNanos(int intervalMillis) {
    return TimeUnit.MILLISECONDS.toNanos(checkInterval(intervalMillis));
  }

  /** Priority times waiting time. */
  double urgency(long nowNanos) {
    return isDue(nowNanos) ? channel.priority * weight * (1 + nowNanos - servedNanos) : 0;
  }

  boolean hasStarted() {
    return membersSince != 0;
  }

  /** Intervals are counted from the world's start, so equal ones fall due, and encode, together. */
  boolean isDue(long nowNanos) {
    return intervalNanos == 0
        || !hasStarted()
        || nowNanos / intervalNanos != servedNanos / intervalNanos;
  }

  boolean isUnconfirmed() {
    return unconfirmedFrom != 0;
  }

  /**
   * Notes that a frame had its values up to a stamp. If that may be lost, so will every later one.
   */
  void sent(long tick, int stamp, boolean willArrive) {
    if (willArrive) {
      valuesSince = stamp;
      unconfirmedFrom = 0;
    } else if (unconfirmedFrom == 0) {
      unconfirmedFrom = tick;
    }
  }

  /** Notes that the peer has applied the frame of a tick, which was sent at a stamp. */
  void confirm(long tick, int stamp) {
    if (tick >= unconfirmedFrom) {
      valuesSince = Math.max(valuesSince, stamp);
      unconfirmedFrom = tick >= dueTick ? 0 : unconfirmedFrom;
    }
  }
}

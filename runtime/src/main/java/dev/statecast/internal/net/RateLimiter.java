package dev.statecast.internal.net;

/** A token bucket. It may be overdrawn, and then has nothing until it has refilled. */
final class RateLimiter {
  /** A virtual clock may stand still between ticks, and a world on it must still get on. */
  private static final long STANDSTILL_NANOS = 1_000_000;

  private final double perSecond;
  private final double burst;
  private double left;
  private long earnedNanos;

  RateLimiter(double perSecond, double burstSeconds, long nowNanos) {
    this.perSecond = perSecond;
    burst = Math.max(1, perSecond * burstSeconds);
    left = burst;
    earnedNanos = nowNanos;
  }

  /**
   * Refills it. After a long pause it may pass its burst and stay there: what piled up while this
   * world did not tick, or the link was down, is no flood, and may take several ticks to come.
   */
  void earn(long nowNanos) {
    double earned = takeEarnings(nowNanos);
    left = Math.max(left, Math.min(left + earned, Math.max(burst, burst / 2 + earned)));
  }

  /** For a time in which this world chose not to read, so that the peer's input has piled up. */
  void earnUncapped(long nowNanos) {
    left += takeEarnings(nowNanos);
  }

  boolean has(long amount) {
    return left >= (double) amount;
  }

  boolean isFull() {
    return left >= burst;
  }

  /** Returns false if that was more than is left. */
  boolean spend(long amount) {
    left -= (double) amount;
    return left >= 0;
  }

  private double takeEarnings(long nowNanos) {
    long nanos = nowNanos > earnedNanos ? nowNanos - earnedNanos : STANDSTILL_NANOS;
    earnedNanos = nowNanos;
    return perSecond * (double) nanos / 1e9;
  }
}

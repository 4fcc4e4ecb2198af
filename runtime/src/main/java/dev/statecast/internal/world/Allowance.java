package dev.statecast.internal.world;

/** A rate, with up to a second of it saved up. */
final class Allowance {
  /** A virtual clock may stand still between ticks, and a world on it must still get on. */
  private static final long STANDSTILL_NANOS = 1_000_000;

  private final double perSecond;
  private double left;
  private long earnedNanos;

  Allowance(double perSecond, long nowNanos) {
    this.perSecond = perSecond;
    left = Math.max(1, perSecond);
    earnedNanos = nowNanos;
  }

  /**
   * What a peer has sent while this world did not tick, or its link was down, is no flood. So a
   * long pause counts whole, and stays, since what piled up may take several ticks to come.
   */
  void earn(long nowNanos) {
    double seconds = (nowNanos > earnedNanos ? nowNanos - earnedNanos : STANDSTILL_NANOS) / 1e9;
    earnedNanos = nowNanos;
    double most = Math.max(1, perSecond * Math.max(1, seconds));
    left = Math.max(left, Math.min(left + perSecond * seconds, most));
  }

  boolean hasOne() {
    return left >= 1;
  }

  /** Returns false if that was more than is left. */
  boolean spend(int amount) {
    left -= amount;
    return left >= 0;
  }
}

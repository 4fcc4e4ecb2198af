package dev.statecast.internal.world;

/**
 * Runs with the times in a peer's frames as they arrive here, so it lags the peer's clock by the
 * usual delay. It changes pace slightly rather than jump, whatever the jitter.
 */
final class PlaybackClock {
  /** How much faster or slower than the local clock it may run. */
  private static final double MAX_SLEW = 0.05;

  /** One frame that is later than this counts as no later, since a stall is soon over. */
  private static final double MAX_LATENESS_MILLIS = 250;

  /** Frames that are this much earlier than expected show that the estimate was wrong. */
  private static final double JUMP_MILLIS = 500;

  private double target = Double.NaN;
  private double offset;
  private double readMillis;

  void frameArrived(double sentMillis, double nowMillis) {
    double sample = sentMillis - nowMillis;
    if (!(sample - offset < JUMP_MILLIS) || Double.isNaN(target)) {
      target = sample;
      offset = sample;
      readMillis = nowMillis;
    } else {
      target += Math.max(sample - target, -MAX_LATENESS_MILLIS) / (sample > target ? 8 : 32);
    }
  }

  double read(double nowMillis) {
    double step = MAX_SLEW * Math.max(0, nowMillis - readMillis);
    readMillis = Math.max(readMillis, nowMillis);
    offset += Math.max(-step, Math.min(step, target - offset));
    return nowMillis + offset;
  }
}

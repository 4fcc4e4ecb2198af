package dev.statecast.internal.net;

/**
 * Runs with the times in a peer's frames as they arrive here, so it lags the peer's clock by the
 * usual delay. It changes pace slightly rather than jump, whatever the jitter, and jumps only when
 * one of the two clocks has.
 */
public final class PlaybackClock {
  /** How much faster or slower than the local clock it may run. */
  private static final double MAX_SLEW = 0.05;

  /** A frame counts as at most this late, since a stall is soon over. */
  private static final double MAX_LATENESS_MILLIS = 250;

  /** Frames that are this much earlier than expected show that the estimate was wrong. */
  private static final double JUMP_MILLIS = 500;

  /** A smaller error is made up in time by the change of pace. */
  private static final double SMALL_ERROR_MILLIS = 100;

  /** An error that lasts this long is no stall: a clock has stopped or jumped. */
  private static final double LASTING_MILLIS = 750;

  /** What the errors in that time must add up to, so that jitter does not pass for a jump. */
  private static final double CERTAIN_MILLIS = 1500;

  /** The estimated offset from the local clock, and the offset in use, which moves towards it. */
  private double target = Double.NaN;

  private double offset;
  private double readMillis;

  /** What is added to the peer's times, so that they go on when its clock is set back. */
  private double shift;

  private double newestMillis;
  private double arrivedMillis;

  /** The error that the latest frames agree on, when the first of them came, and their sum. */
  private double error;

  private double errorSinceMillis;
  private double errorSum;

  /** Takes a frame that is newer than all before it. */
  void frameArrived(double sentMillis, double nowMillis) {
    if (sentMillis + shift < newestMillis) {
      shift = newestMillis + Math.max(0, nowMillis - arrivedMillis) - sentMillis;
    }
    newestMillis = sentMillis + shift;
    arrivedMillis = nowMillis;
    double sample = newestMillis - nowMillis;
    if (Double.isNaN(target)
        || sample - offset >= JUMP_MILLIS
        || isLasting(sample - offset, nowMillis)) {
      target = sample;
      offset = sample;
      readMillis = nowMillis;
      error = 0;
    } else {
      target += Math.max(sample - target, -MAX_LATENESS_MILLIS) / (sample > target ? 8 : 32);
    }
  }

  /** The time of the newest frame, on this clock. */
  public double newestMillis() {
    return newestMillis;
  }

  public double read(double nowMillis) {
    double step = MAX_SLEW * Math.max(0, nowMillis - readMillis);
    readMillis = Math.max(readMillis, nowMillis);
    offset += Math.max(-step, Math.min(step, target - offset));
    return nowMillis + offset;
  }

  private boolean isLasting(double latest, double nowMillis) {
    if (Math.abs(latest - error) >= Math.abs(error) / 2) {
      error = latest;
      errorSinceMillis = nowMillis;
      errorSum = 0;
    }
    errorSum += Math.abs(latest);
    return Math.abs(latest) > SMALL_ERROR_MILLIS
        && nowMillis - errorSinceMillis >= LASTING_MILLIS
        && errorSum >= CERTAIN_MILLIS;
  }
}

package dev.statecast.prediction.internal.authority;

import dev.statecast.prediction.internal.StepClock;

/** Learns how many of a client's inputs should wait, so that one is there for each step. */
final class JitterBuffer {
  private static final double FIRST_DIP = 2;
  private static final double SPARE = 1;
  private static final double SMOOTHING = 1 / 8.0;

  /** The buffer shrinks by a step in this time, while nothing comes late. */
  private static final double SECONDS_TO_SHRINK = 5;

  private final StepClock clock;

  /** The smoothed count of the inputs that are left after a tick. */
  private double level = FIRST_DIP + SPARE;

  /** The furthest that the count has lately fallen below its level. */
  private double dip = FIRST_DIP;

  JitterBuffer(StepClock clock) {
    this.clock = clock;
  }

  double level() {
    return Math.max(0, level);
  }

  double wanted() {
    return dip + SPARE;
  }

  /**
   * Ends a tick.
   *
   * @param left the inputs that wait, less the steps that found none
   * @param caughtUp how many more inputs than steps were run
   */
  void sample(int steps, int left, int caughtUp) {
    level -= caughtUp;
    double shrunk = dip - steps / (SECONDS_TO_SHRINK * clock.rate);
    dip =
        Math.min(clock.catchUp(), Math.max(Math.max(0, shrunk), Math.min(level, wanted()) - left));
    level += (left - level) * Math.min(1, steps * SMOOTHING);
  }
}

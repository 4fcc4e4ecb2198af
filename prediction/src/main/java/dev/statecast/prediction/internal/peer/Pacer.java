package dev.statecast.prediction.internal.peer;

import dev.statecast.prediction.internal.StepClock;

/**
 * Makes a guest's steps come faster or slower, until it is level with the step that it should be
 * at. It gains or loses whole steps, so a game that ticks once for each step goes back to doing
 * that.
 */
final class Pacer {
  /** Within this many steps it is level. */
  private static final double TOLERANCE = 0.9;

  private static final double SMOOTHING_SECONDS = 0.15;
  private static final double MAX_CHANGE = 0.25;

  /** If it is further behind, it runs many steps in a tick. */
  private static final double FAR_SECONDS = 0.15;

  private final StepClock clock;
  private int extraSteps;

  /** The steps that it has yet to gain by its pace. */
  private double owed;

  /** The lead that will be left then, smoothed. */
  private double rest;

  Pacer(StepClock clock) {
    this.clock = clock;
  }

  /** Takes by how many steps this world is ahead after a tick of so many seconds. */
  void update(double lead, double seconds, boolean isWaiting) {
    double steps = seconds * clock.rate;
    boolean isFar = -lead > Math.max(3, FAR_SECONDS * clock.rate);
    extraSteps = isFar ? (int) Math.min(clock.catchUp(), -lead / 2) : 0;
    if (isFar || isWaiting) {
      owed = 0;
      rest = 0;
    } else {
      owed -= (clock.pace - 1) * steps;
      rest +=
          (lead + clock.fraction() - 0.5 + owed - rest) * Math.min(1, seconds / SMOOTHING_SECONDS);
      double whole = Math.abs(rest) > TOLERANCE ? Math.rint(rest) : 0;
      owed -= whole;
      rest -= whole;
    }
    clock.pace = 1 + Math.max(-MAX_CHANGE, Math.min(MAX_CHANGE, owed / Math.max(2, 2 * steps)));
  }

  int extraSteps() {
    return extraSteps;
  }
}

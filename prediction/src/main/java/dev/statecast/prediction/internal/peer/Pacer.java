package dev.statecast.prediction.internal.peer;

import dev.statecast.prediction.internal.StepClock;

/**
 * Makes a guest's steps come faster or slower, until it is level with the step that it should be
 * at.
 */
final class Pacer {
  /** Within this many steps it is level, or frames would keep getting no step or two. */
  private static final double TOLERANCE = 0.75;

  // How long it takes to believe a lead, to work it off, and to learn that its clock is off.
  private static final double SMOOTHING_SECONDS = 0.15;
  private static final double RESPONSE_SECONDS = 0.3;
  private static final double LEARNING_SECONDS = 2;

  private static final double MAX_CHANGE = 0.25;

  /** If it is further behind, it runs many steps in a tick. */
  private static final double FAR_SECONDS = 0.15;

  private final StepClock clock;
  private double lastLead;
  private double lead;
  private double drift;

  Pacer(StepClock clock) {
    this.clock = clock;
  }

  /** Takes by how many steps this world is ahead after a tick of so many seconds. */
  void update(double newLead, double seconds, boolean isWaiting) {
    lastLead = newLead;
    lead =
        extraSteps() > 0 ? 0 : lead + (newLead - lead) * Math.min(1, seconds / SMOOTHING_SECONDS);
    double error = Math.copySign(Math.max(0, Math.abs(lead) - TOLERANCE), lead);
    double change = -error / Math.max(2, RESPONSE_SECONDS * clock.rate);
    if (!isWaiting) {
      drift = clamp(drift + clamp(change) * seconds / LEARNING_SECONDS);
    }
    clock.pace = 1 + clamp(drift + change);
  }

  int extraSteps() {
    return -lastLead > Math.max(3, FAR_SECONDS * clock.rate)
        ? (int) Math.min(clock.catchUp(), -lastLead / 2)
        : 0;
  }

  private static double clamp(double change) {
    return Math.max(-MAX_CHANGE, Math.min(MAX_CHANGE, change));
  }
}

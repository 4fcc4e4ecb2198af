package dev.statecast.prediction.internal.match;

/** One player's stay in a match. A later player may have the same number, but never the serial. */
public final class Seat {
  public static final long NEVER = Long.MAX_VALUE;

  public final int serial;
  public final int player;

  /** Its first input is for the step after this one. */
  public final long joinStep;

  public final StepLog inputs;

  /** Any later input is the idle one. */
  public long lastInput = NEVER;

  public long leaveStep = NEVER;

  Seat(int serial, int player, long joinStep, StepLog inputs) {
    this.serial = serial;
    this.player = player;
    this.joinStep = joinStep;
    this.inputs = inputs;
  }

  public boolean isLeaving() {
    return leaveStep != NEVER;
  }

  /** Whether more of its inputs are to come. */
  public boolean owesInputs() {
    return inputs.last() < lastInput;
  }

  /** Whether it is in the match once a step has run. */
  public boolean isInAfter(long step) {
    return joinStep <= step && step < leaveStep;
  }

  /** Its input, or the best guess. */
  byte[] inputAt(long step) {
    return step <= joinStep || step > lastInput ? StepLog.EMPTY : inputs.get(step);
  }
}

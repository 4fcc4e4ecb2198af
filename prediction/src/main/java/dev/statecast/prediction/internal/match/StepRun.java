package dev.statecast.prediction.internal.match;

import dev.statecast.prediction.internal.StepMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The latest run of one step: what it was given, and what waits for it to be confirmed. */
public final class StepRun {
  /** By a player's number. */
  public final byte[][] inputs = new byte[Settings.MAX_PLAYERS][];

  // Players' numbers, as bits.
  public int joins;
  public int leaves;

  public long step;

  final List<Runnable> whenConfirmed = new ArrayList<>();

  /** See {@link LocalInputs#takeNoNulls}. It is as the step found it. */
  Set<StepMethod> takeNoNulls = Set.of();

  void take(Roster roster, long ofStep) {
    step = ofStep;
    joins = 0;
    leaves = 0;
    Arrays.fill(inputs, StepLog.EMPTY);
    whenConfirmed.clear();
    for (Seat seat : roster.seats) {
      joins |= seat.joinStep == step ? 1 << seat.player : 0;
      leaves |= seat.leaveStep == step ? 1 << seat.player : 0;
      if (seat.isInAfter(step)) {
        inputs[seat.player] = seat.inputAt(step);
      }
    }
  }

  /** Whether it would be given the same inputs now. */
  boolean holds(Roster roster) {
    for (int i = 0; i < roster.seats.size(); i++) {
      Seat seat = roster.seats.get(i);
      if (seat.isInAfter(step) && !Arrays.equals(inputs[seat.player], seat.inputAt(step))) {
        return false;
      }
    }
    return true;
  }
}

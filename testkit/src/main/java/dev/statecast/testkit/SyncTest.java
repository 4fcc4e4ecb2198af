package dev.statecast.testkit;

import dev.statecast.prediction.Match;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.internal.SyncResult;
import dev.statecast.prediction.internal.loop.MatchLoop;
import dev.statecast.prediction.internal.loop.StepLoop;

/**
 * Checks that a client's steps can be replayed. Each is rolled back and run again in the next tick,
 * which finds a step that reads a clock, or keeps state in a field that is no property.
 *
 * <p>Start it, play the game on a {@link TestNetwork}, and call {@link #assertInSync}. Between
 * ticks, the test must change nothing on the client that a step reads, other than its inputs.
 */
public final class SyncTest {
  private final SyncResult check;

  private SyncTest(SyncResult check) {
    this.check = check;
  }

  /** Checks every step of a client's simulation from now on. */
  public static SyncTest of(Simulation client) {
    return new SyncTest(StepLoop.of(client).client.startSyncCheck());
  }

  /**
   * Checks every step of a match from now on, but for those in which a player joins or leaves. One
   * world is enough, with a match that starts with one player.
   */
  public static SyncTest of(Match match) {
    return new SyncTest(MatchLoop.of(match).startSyncCheck());
  }

  /** How many steps have been replayed and compared. */
  public long checkedSteps() {
    return check.checkedSteps;
  }

  /**
   * Checks that every replay so far has given what its step first did.
   *
   * @throws AssertionError with the step, the actor, the property and both values of the first
   *     difference, or if no step has been checked
   */
  public void assertInSync() {
    if (check.difference != null) {
      throw new AssertionError(
          check.difference + "; a step may read only properties, its input and its Step");
    } else if (check.checkedSteps == 0) {
      throw new AssertionError(
          "no step was checked, since this world has predicted no actor; give the test a client's"
              + " simulation, and have that client own an actor, or a match that has started");
    }
  }
}

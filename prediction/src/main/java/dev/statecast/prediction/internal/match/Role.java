package dev.statecast.prediction.internal.match;

/** Where a world gets a match's inputs from. The methods are in the order that a tick runs them. */
public interface Role {
  /** Acts on what has come, and on deadlines. */
  void update();

  /** Whether no step may run or be confirmed in this tick. */
  default boolean isPaused() {
    return false;
  }

  /** How many steps to run in this tick, if so many are due by the clock. */
  default int stepsToRun(int due) {
    return due;
  }

  /** Does what the next step needs. Returns how many steps may then be on guesses. */
  int prepareStep();

  /** Ends every tick, also once the match has ended. */
  void afterSteps();

  /** The game wants to leave. */
  void leave();

  /** A player's input has made a confirmed step fail. */
  default void blame(int player) {}
}

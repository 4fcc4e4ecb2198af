package dev.statecast.integration;

import static com.google.common.truth.Truth.assertWithMessage;

/** How a tool ended, and all that it printed. */
record Outcome(boolean succeeded, String log) {
  /** The log of a run that must have succeeded. */
  String orFail() {
    assertWithMessage("the run failed:\n%s", log).that(succeeded).isTrue();
    return log;
  }

  /** The log of a run that must have failed. */
  String failure() {
    assertWithMessage("the run succeeded:\n%s", log).that(succeeded).isFalse();
    return log;
  }
}

package dev.statecast.tests.prediction;

/** What a test's player presses. */
record Pad(float dx, boolean jump, boolean fire, int serial) {
  static final Pad REST = new Pad(0, false, false, 0);
  static final Pad RIGHT = new Pad(1, false, false, 0);
  static final Pad JUMP = new Pad(0, true, false, 0);
  static final Pad FIRE = new Pad(0, false, true, 0);
}

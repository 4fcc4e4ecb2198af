package dev.statecast.tests.match;

/** What a test's player presses. A trick makes a step misbehave. */
record Buttons(int dx, boolean fire, int serial, int trick) {
  static final Buttons REST = new Buttons(0, false, 0, 0);
  static final Buttons RIGHT = new Buttons(1, false, 0, 0);
  static final Buttons FIRE = new Buttons(0, true, 0, 0);
  static final int THROWS = 1;

  Buttons {
    if (dx < -1 || dx > 1) {
      throw new IllegalArgumentException("too fast");
    }
  }
}

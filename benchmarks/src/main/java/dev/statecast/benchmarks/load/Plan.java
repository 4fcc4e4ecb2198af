package dev.statecast.benchmarks.load;

import dev.statecast.annotations.ReplicatedEvent;

/**
 * What both processes of a load run know.
 *
 * @param hostile whether 50 of the bots stall, 50 flood, and 10,000 more logins come and go
 */
record Plan(int seconds, boolean hostile) {
  static final int ACTORS = 10_000;
  static final int BOTS = 1_000;
  static final int FRAMES_PER_SECOND = 20;
  static final long FRAME_NANOS = 1_000_000_000 / FRAMES_PER_SECOND;

  /** Both processes start by compiling, which takes all of two cores. It is reported apart. */
  static final int WARM_UP_FRAMES = 10 * FRAMES_PER_SECOND;

  /** With these a bot sees about 200 actors. */
  static final double CELL_SIZE = 40;

  static final double RADIUS = 50;

  /** Logins that come and go in five minutes. */
  static final int VISITS = 10_000;

  private static final double ORBIT = 100;
  private static final double UNITS_PER_FRAME = 0.3;

  /** The measured frames follow. */
  @ReplicatedEvent
  record WarmedUp() {}

  /** Nothing changes after this frame. */
  @ReplicatedEvent
  record Finished(int frames) {}

  /** What a flooder sends. */
  @ReplicatedEvent
  record Noise(String text) {}

  /** Those that are measured. */
  int frames() {
    return seconds * FRAMES_PER_SECOND;
  }

  /** Each bot's viewpoint circles a place of its own, at a mover's top speed. */
  static double viewX(int bot, int frame) {
    return centre(bot * 0.7548776662) + ORBIT * Math.cos(bot + frame * UNITS_PER_FRAME / ORBIT);
  }

  static double viewZ(int bot, int frame) {
    return centre(bot * 0.5698402910) + ORBIT * Math.sin(bot + frame * UNITS_PER_FRAME / ORBIT);
  }

  private static double centre(double scattered) {
    return ORBIT + scattered % 1 * (1_000 - 2 * ORBIT);
  }
}

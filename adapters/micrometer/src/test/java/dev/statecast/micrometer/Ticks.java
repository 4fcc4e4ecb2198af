package dev.statecast.micrometer;

import dev.statecast.testkit.TestNetwork;
import java.time.Duration;

/** Moves a network's virtual time on. */
final class Ticks {
  private static final Duration STEP = Duration.ofMillis(20);

  private Ticks() {}

  static void play(TestNetwork network, int seconds) {
    for (int i = 0; i < seconds * 50; i++) {
      network.advance(STEP);
      network.tick();
    }
  }
}

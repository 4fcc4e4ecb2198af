package dev.statecast.tests.networks;

import dev.statecast.tests.random.RandomGame;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The nine promises, over games with up to 30% loss. */
class PromisesTest {
  private static final int QUICK = 100;
  private static final int SLOW = 2000;

  @Test
  void holdOverAHundredGames() {
    RandomGame.seeds(0, QUICK).forEach(PromisesTest::play);
  }

  @Test
  @Tag("slow")
  void holdOverThousandsOfGames() {
    RandomGame.seeds(QUICK, SLOW - QUICK).parallel().forEach(PromisesTest::play);
  }

  private static void play(int seed) {
    try (RandomGame game = new BadNetworkGame(seed)) {
      game.play(BadNetworkGame.FRAMES);
      game.settle();
    }
  }
}

package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

/** Once changes stop, every replica equals its original in all that its holder may see. */
class ConvergenceTest {
  @Seeds
  void afterEachBurstOfChanges(int seed) {
    try (RandomGame game = new RandomGame(seed, client -> {})) {
      for (int frames = 1; frames <= 20; frames++) {
        game.play(frames);
        game.calm();

        game.network.assertConverged();
        assertThat(game.server.connections()).hasSize(game.network.clients().size());
      }
    }
  }
}

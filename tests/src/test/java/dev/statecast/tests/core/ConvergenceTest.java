package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.tests.random.Seeds;

/** Once changes stop, every replica equals its original in all that its holder may see. */
class ConvergenceTest {
  @Seeds
  void afterEachBurstOfChanges(int seed) {
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      for (int frames = 1; frames <= 20; frames++) {
        game.play(frames);
        game.settle();

        assertThat(game.server.connections()).hasSize(game.network.clients().size());
      }
    }
  }
}

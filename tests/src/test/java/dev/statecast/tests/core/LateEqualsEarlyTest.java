package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.tests.random.Seeds;

/** A peer that joins late ends with what an early one has. */
class LateEqualsEarlyTest {
  @Seeds
  void whenItJoinsInTheMiddleOfChanges(int seed) {
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      for (int round = 0; round < 5; round++) {
        game.play(30);
        game.move();
        World late = game.addClient();
        game.settle();

        assertThat(Contents.of(late)).isNotEmpty();
        assertThat(Contents.of(late)).containsExactlyEntriesIn(Contents.of(game.watcher));
      }
    }
  }
}

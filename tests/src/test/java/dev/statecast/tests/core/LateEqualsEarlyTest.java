package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;

/** A peer that joins late ends with what an early one has. */
class LateEqualsEarlyTest {
  @Seeds
  void whenItJoinsInTheMiddleOfChanges(int seed) {
    try (RandomGame game = new RandomGame(seed, client -> {})) {
      for (int round = 0; round < 5; round++) {
        game.play(30);
        game.change();
        World late = game.addClient();
        game.calm();

        assertThat(Contents.of(late)).isNotEmpty();
        assertThat(Contents.of(late)).containsExactlyEntriesIn(Contents.of(game.watcher));
      }
    }
  }
}

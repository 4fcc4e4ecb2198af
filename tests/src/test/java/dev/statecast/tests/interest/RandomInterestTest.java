package dev.statecast.tests.interest;

import dev.statecast.tests.random.Seeds;

/** Random games against {@link InterestModel}. */
class RandomInterestTest {
  @Seeds
  void eachClientSeesWhatTheModelSays(int seed) {
    try (InterestGame game = new InterestGame(seed)) {
      for (int round = 0; round < 4; round++) {
        game.play(50);
        game.settle();
      }
    }
  }
}

package dev.statecast.tests.interest;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random games against {@link InterestModel}. {@code -Dinterest.seeds=N} tries more of them. */
class RandomInterestTest {
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("interest.seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachClientSeesWhatTheModelSays(int seed) {
    try (RandomGame game = new RandomGame(seed)) {
      game.play(200);
    }
  }
}

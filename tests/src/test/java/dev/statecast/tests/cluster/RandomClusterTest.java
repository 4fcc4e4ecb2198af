package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.tests.random.RandomGame;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomClusterTest {
  private static final int FRAMES = 300;

  @ParameterizedTest
  @EnumSource
  void aFewGames(ClusterGame.Trouble trouble) {
    play(trouble, 0, 2);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void manyGames(ClusterGame.Trouble trouble) {
    play(trouble, 1000, 12);
  }

  @SuppressWarnings("EnumOrdinal") // Any numbers will do that differ.
  private static void play(ClusterGame.Trouble trouble, int firstSeed, int count) {
    // Each kind of trouble has seeds of its own, or all would play the same moves.
    int[] seeds = RandomGame.seeds(firstSeed + 100 * trouble.ordinal(), count).toArray();
    int crossings = 0;
    for (int seed : seeds) {
      try (ClusterGame game = new ClusterGame(seed, trouble)) {
        game.play(FRAMES);
        game.settle();
        crossings += game.crossings;
      }
    }
    assertThat(crossings).isGreaterThan(10 * seeds.length);
  }
}

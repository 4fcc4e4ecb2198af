package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomWalkTest {
  private static final int FRAMES = 300;

  @ParameterizedTest
  @EnumSource
  void aFewSchedules(RandomWalk.Trouble trouble) {
    play(trouble, Integer.getInteger("firstSeed", 0), Integer.getInteger("seeds", 2));
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void manySchedules(RandomWalk.Trouble trouble) {
    play(trouble, 1000, 12);
  }

  private static void play(RandomWalk.Trouble trouble, int firstSeed, int count) {
    int crossings = 0;
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      try (RandomWalk walk = new RandomWalk(seed, trouble)) {
        walk.play(FRAMES);
        crossings += walk.crossings;
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + " with " + trouble, e);
      }
    }
    assertThat(crossings).isGreaterThan(10 * count);
  }
}

package dev.statecast.tests.networks;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The nine promises, over schedules with up to 30% loss. {@code -Dseed=N} replays one. */
class PromisesTest {
  private static final int QUICK = 100;
  private static final int SLOW = 2000;

  @Test
  void holdOverAHundredSchedules() {
    Integer seed = Integer.getInteger("seed");
    (seed == null ? IntStream.range(0, QUICK) : IntStream.of(seed)).forEach(PromisesTest::play);
  }

  @Test
  @Tag("slow")
  void holdOverThousandsOfSchedules() {
    IntStream.range(QUICK, Integer.getInteger("schedules", SLOW))
        .parallel()
        .forEach(PromisesTest::play);
  }

  private static void play(int seed) {
    try (Schedule schedule = new Schedule(seed)) {
      schedule.play();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("replay with -Dseed=" + seed + ": " + e.getMessage(), e);
    }
  }
}

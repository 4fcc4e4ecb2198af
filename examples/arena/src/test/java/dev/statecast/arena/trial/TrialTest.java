package dev.statecast.arena.trial;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TrialTest {
  @Test
  void withoutPredictionAnInputTakesARoundTripAndShotsMiss() {
    NetworkConditions network = NetworkConditions.perfect().withDelay(Duration.ofMillis(75));

    Figures off = Trial.run(network, 3, /* predicting= */ false);

    assertThat(off.meanDelay()).isAtLeast(9.0);
    assertThat(off.shots()).isGreaterThan(300);
    assertThat(off.hits()).isLessThan(off.shots() / 2);
  }

  @Test
  void eachTargetAloneDecides() {
    assertThat(new Figures(0, 0, 9, 1_000, 99, 100).meetTargets()).isTrue();
    assertThat(new Figures(0, 1, 9, 1_000, 99, 100).meetTargets()).isFalse();
    assertThat(new Figures(0, 0, 10, 1_000, 99, 100).meetTargets()).isFalse();
    assertThat(new Figures(0, 0, 9, 1_000, 98, 100).meetTargets()).isFalse();
    assertThat(new Figures(0, 0, 9, 1_000, 0, 0).meetTargets()).isFalse();
  }
}

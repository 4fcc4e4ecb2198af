package dev.statecast.benchmarks.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Rounded.RoundedActor;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PredictionDoesTheWorkTest {
  @ParameterizedTest
  @EnumSource
  void bothHistoriesUndoTheSameSteps(Rollback.Kind kind) {
    try (World world = new World(GameSchema.get())) {
      List<Float> byHand = placesAfter(new Rollback.Handwritten(kind));
      assertThat(placesAfter(new Rollback.Generated(kind, world))).isEqualTo(byHand);
      assertThat(placesAfter(new Rollback.ChangesAlone(kind))).isNotEqualTo(byHand);
    }
  }

  private static List<Float> placesAfter(Rollback rollback) {
    for (int i = 0; i < 2 * Rollback.WINDOW; i++) {
      rollback.run();
    }
    return Stream.of(rollback.actors)
        .map(
            actor ->
                actor instanceof Runner runner
                    ? runner.x
                    : actor instanceof Actor plain ? plain.x : ((RoundedActor) actor).x)
        .toList();
  }

  @Test
  void onlyAPushedClientReplays() {
    assertThat(replaysPerTick(false)).isEqualTo(0);
    assertThat(replaysPerTick(true)).isWithin(2).of(Rollback.STEPS);
  }

  private static double replaysPerTick(boolean pushes) {
    try (Correction correction = new Correction(pushes)) {
      for (int i = 0; i < 200; i++) {
        correction.prepare();
        correction.run();
      }
      return correction.replaysPerTick();
    }
  }

  @Test
  void aRepeatedStepAddsAtMostTwoBytes() {
    double bytes = InputBytes.measure(250, true).perStepBeyond(InputBytes.measure(50, true));
    assertThat(bytes).isGreaterThan(0);
    assertThat(bytes).isAtMost(2);
  }
}

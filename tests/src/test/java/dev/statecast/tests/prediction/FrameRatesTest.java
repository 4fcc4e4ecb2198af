package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prediction in games whose frames are not their steps. */
class FrameRatesTest {
  @ParameterizedTest
  @CsvSource({
    "16000,0,0,0,true",
    "16667,150,20,0,false",
    "7000,150,20,5,true",
    "50000,150,20,0,true",
    "33333,250,20,5,false"
  })
  void aHeroNeedsNoCorrectionAndSoundsEachJumpOnce(
      int micros, int rtt, int jitter, int loss, boolean packed) {
    try (Playground game =
        new Playground(rtt, jitter, WorldOptions.defaults().withPackedEncoding(packed))) {
      game.frame = Duration.ofNanos(micros * 1000L);
      var seat = game.seat();
      if (loss > 0) {
        game.network.setDatagrams(true);
        game.network.setConditions(
            NetworkConditions.perfect()
                .withDelay(Duration.ofMillis(rtt / 2))
                .withJitter(Duration.ofMillis(jitter))
                .withLoss(loss / 100.0)
                .withSeed(1));
      }
      Random random = new Random(1);
      boolean[] on = {true};
      seat.simulation.input(
          Pad.class,
          () -> on[0] ? new Pad(random.nextInt(3) - 1, random.nextInt(9) == 0, false, 0) : null);
      Jumper hero = seat.own(new Jumper());
      game.play(1500);
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      hero.x += 3;
      game.play(100);
      hero.wall = hero.x;
      game.play(100);
      on[0] = false;
      game.play(300);
      assertThat(seat.copy(hero).sounds).isEqualTo(hero.sounds);
      game.network.assertConverged();
    }
  }

  @Test
  void aSlowerClientTakesItsServersRate() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(175)));
      network.settle();
      StringBuilder warnings = new StringBuilder();
      network.client(0).onWarning(warnings::append);
      Simulation.of(network.server(), 128);
      Simulation.of(network.client(0), 16).input(Pad.class, () -> Pad.RIGHT);
      Jumper hero = new Jumper();
      network.server().spawn(hero);
      network.server().setOwner(hero, network.connectionTo(network.client(0)));
      for (int i = 0; i < 1000; i++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      assertThat(hero.x).isGreaterThan(72f);
      assertThat(warnings.toString()).contains("128 steps a second");
    }
  }
}

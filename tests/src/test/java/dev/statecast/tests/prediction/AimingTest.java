package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rewind shows what the shooter drew, whoever moves the target. */
class AimingTest {
  record Aim(boolean fire, float x) {}

  @Replicated
  static class Runner {
    @ReplicatedProperty float x;

    @Predicted
    void run(Step step) {
      x += 10 * step.seconds();
    }
  }

  @Replicated
  static class Sniper {
    @ReplicatedProperty int unused;
    int shots, hits;

    @Predicted
    void aim(Aim aim, Step step) {
      if (aim.fire() && step.isAuthority()) {
        shots++;
        step.rewind(
            () -> {
              for (Runner r : step.world().all(Runner.class)) {
                hits += Math.abs(r.x - aim.x()) < 0.1 ? 1 : 0;
              }
            });
      }
    }
  }

  @Replicated
  static class Quarry {
    @ReplicatedProperty float x;

    @Predicted
    void run(Aim aim, Step step) {
      x += 10 * step.seconds();
    }
  }

  @Replicated
  static class Marksman {
    @ReplicatedProperty int unused;
    final List<Float> errors = new ArrayList<>();

    @Predicted
    void aim(Aim aim, Step step) {
      if (aim.fire()) {
        step.rewind(
            () -> step.world().all(Quarry.class).forEach(quarry -> errors.add(quarry.x - aim.x())));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "16000,0,0,100",
    "16667,250,20,100",
    "16000,150,20,-1",
    "50000,150,20,100",
    "7000,150,20,100",
    "7000,150,0,50",
    "16000,150,20,50",
    "16000,250,20,0"
  })
  void shotsHitWhatIsDrawnAtAnyFrameRateAndDelay(int micros, int rtt, int jitter, int delay) {
    try (Playground game = new Playground(rtt, jitter, WorldOptions.defaults())) {
      game.frame = Duration.ofNanos(micros * 1000L);
      var seat = game.seat();
      Runner runner = new Runner();
      game.server.spawn(runner);
      game.play(60);
      ToDoubleFunction<Runner> drawn =
          delay < 0
              ? r -> r.x
              : seat.simulation.smooth(Runner.class, Duration.ofMillis(delay)).linear(r -> r.x)
                  ::get;
      seat.simulation.input(
          Aim.class, () -> new Aim(true, (float) drawn.applyAsDouble(seat.copy(runner))));
      Sniper sniper = seat.own(new Sniper());
      game.play(500);
      sniper.hits = 0;
      sniper.shots = 0;
      game.play(4000);
      assertThat(sniper.shots).isGreaterThan(300);
      assertThat(sniper.hits).isAtLeast(sniper.shots * 99 / 100);
    }
  }

  @ParameterizedTest
  @CsvSource({"0,100", "75,100", "75,-1", "20,100"})
  void rewindsAnotherServersActor(int delay, int smoothing) {
    try (TwoServers cluster = new TwoServers()) {
      TestNetwork network = cluster.network;
      World west = cluster.west;
      World east = cluster.east;
      World client = cluster.client;
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(delay)));
      Simulation.of(west, 60);
      Simulation.of(east, 60);
      Quarry quarry = new Quarry();
      east.spawn(quarry);
      east.grid("land", 10).place(quarry, 15, 0);
      Marksman marksman = new Marksman();
      west.spawn(marksman);
      west.setOwner(marksman, network.connectionTo(client));
      west.grid("land", 10).place(marksman, 5, 0);
      west.grid("land", 10).view(network.connectionTo(client), 5, 0, 25);
      Simulation onClient = Simulation.of(client, 60);
      ToDoubleFunction<Quarry> drawn =
          smoothing < 0
              ? q -> q.x
              : onClient.smooth(Quarry.class, Duration.ofMillis(smoothing)).linear(q -> q.x)::get;
      onClient.input(
          Aim.class,
          () ->
              client.all(Quarry.class).stream()
                  .map(q -> new Aim(true, (float) drawn.applyAsDouble(q)))
                  .findAny()
                  .orElse(null));
      for (int frame = 0; frame < 900; frame++) {
        network.advance(Duration.ofNanos(16_666_667));
        network.tick();
      }
      assertThat(marksman.errors.size()).isGreaterThan(600);
      assertThat(marksman.errors.get(600)).isWithin(0.1f).of(0);
    }
  }

  @Test
  void rewindsAnotherPlayerOfAPredictedClass() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Quarry quarry = game.seat().own(new Quarry());
      seat.simulation.predict(Quarry.class);
      var drawn = seat.simulation.smooth(Quarry.class, Duration.ofMillis(100)).linear(q -> q.x);
      seat.simulation.input(Aim.class, () -> new Aim(true, (float) drawn.get(seat.copy(quarry))));
      Marksman marksman = seat.own(new Marksman());
      game.play(300);
      assertThat(marksman.errors.get(300)).isWithin(0.1f).of(0);
    }
  }
}

package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.*;
import dev.statecast.annotations.*;
import dev.statecast.prediction.*;
import dev.statecast.testkit.*;
import dev.statecast.tests.GameSchema;
import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The specification's sample, as a newcomer writes it. */
class NewcomerTest {
  record NewMove(float dx, boolean jump, boolean fire) {}

  @Replicated
  static class NewHero {
    @ReplicatedProperty float x, y, vy;
    @ReplicatedProperty int jumps;
    int sounds, runs, shots, hits;
    float wall = 1e9f;

    @Predicted
    void move(NewMove input, Step step) {
      runs += step.isReplay() ? 0 : 1;
      x = Math.min(wall, x + input.dx() * 5 * step.seconds());
      if (input.jump() && y == 0) {
        vy = 9;
        jumps++;
        step.once(() -> sounds++);
      }
      y = Math.max(0, y + vy * step.seconds());
      vy = y == 0 ? 0 : vy - 20 * step.seconds();
    }
  }

  record NewAim(boolean fire, float x) {}

  @Replicated
  static class NewRunner {
    @ReplicatedProperty float x;

    @Predicted
    void run(Step step) {
      x += 10 * step.seconds();
    }
  }

  @Replicated
  static class NewSniper {
    @ReplicatedProperty int unused;
    int shots, hits;

    @Predicted
    void aim(NewAim aim, Step step) {
      if (aim.fire() && step.isAuthority()) {
        shots++;
        step.rewind(
            () -> {
              for (NewRunner r : step.world().all(NewRunner.class)) {
                hits += Math.abs(r.x - aim.x()) < 0.1 ? 1 : 0;
              }
            });
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "16000,0,0,0,true",
    "16667,0,0,0,false",
    "16000,150,20,0,true",
    "16667,150,20,0,false",
    "16000,150,20,5,true",
    "7000,150,20,5,true",
    "50000,150,20,0,true",
    "33333,250,20,5,false"
  })
  void walksAndJumps(int micros, int rtt, int jitter, int loss, boolean packed) {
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
          NewMove.class,
          () -> on[0] ? new NewMove(random.nextInt(3) - 1, random.nextInt(9) == 0, false) : null);
      NewHero hero = seat.own(new NewHero());
      game.play(10_000);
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
  void hitsWhatIsDrawn(int micros, int rtt, int jitter, int delay) {
    try (Playground game = new Playground(rtt, jitter, WorldOptions.defaults())) {
      game.frame = Duration.ofNanos(micros * 1000L);
      var seat = game.seat();
      NewRunner runner = new NewRunner();
      game.server.spawn(runner);
      game.play(60);
      ToDoubleFunction<NewRunner> drawn =
          delay < 0
              ? r -> r.x
              : seat.simulation.smooth(NewRunner.class, Duration.ofMillis(delay)).linear(r -> r.x)
                  ::get;
      seat.simulation.input(
          NewAim.class, () -> new NewAim(true, (float) drawn.applyAsDouble(seat.copy(runner))));
      NewSniper sniper = seat.own(new NewSniper());
      game.play(500);
      sniper.hits = 0;
      sniper.shots = 0;
      game.play(4000);
      assertThat(sniper.hits).isAtLeast(sniper.shots * 99 / 100);
    }
  }

  @Test
  void anotherPlayersHeroInAPredictedClassIsNoCorrection() {
    try (Playground game = new Playground()) {
      var me = game.seat();
      var other = game.seat();
      me.simulation.predict(NewHero.class);
      other.simulation.input(NewMove.class, () -> new NewMove(1, false, false));
      me.own(new NewHero());
      other.own(new NewHero());
      long before = me.simulation.corrections();
      game.play(600);
      assertThat(me.simulation.corrections() - before).isLessThan(6);
    }
  }

  @Test
  void theHostsKeysDoNotMoveAPlayersHeroAfterALoad() throws IOException {
    var save = new ByteArrayOutputStream();
    try (Playground game = new Playground()) {
      game.seat().own(new NewHero());
      game.server.spawn(new NewHero());
      game.server.saveAll(save);
    }
    try (Playground game = new Playground()) {
      game.onServer.input(NewMove.class, () -> new NewMove(1, false, false));
      List<String> warnings = new ArrayList<>();
      game.server.onWarning(warnings::add);
      game.server.load(new ByteArrayInputStream(save.toByteArray()));
      game.play(60);
      List<NewHero> heroes = game.server.all(NewHero.class);
      assertThat(heroes.stream().map(hero -> hero.x).toList()).containsExactly(0f, 0f);
      assertThat(warnings.toString()).contains("Simulation.input(actor, type, source)");

      game.server.despawn(heroes.get(0));
      game.play(60);
      assertThat(heroes.get(1).x).isGreaterThan(0f);
    }
  }

  @Test
  void theHostsKeysDoNotMoveAHeroThatWaitsForItsOwner() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      game.onServer.input(NewMove.class, () -> new NewMove(1, false, false));
      NewHero hero = seat.own(new NewHero());
      seat.connection().setKeepsActors(true);
      seat.world.connections().get(0).close("bye");
      game.play(60);
      assertThat(hero.x).isEqualTo(0f);
      game.network.link(seat.world, game.server);
      game.play(60);
      seat.simulation.input(NewMove.class, () -> new NewMove(-1, false, false));
      game.server.setOwner(hero, game.server.connections().get(0));
      game.play(120);
      assertThat(hero.x).isLessThan(-5f);
      assertThat(seat.simulation.isPredicted(seat.copy(hero))).isTrue();
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      seat.assertTidy();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 150})
  void aRespawnedHeroIsPredictedAgain(int rtt) {
    try (Playground game = new Playground(rtt, 0, WorldOptions.defaults())) {
      var seat = game.seat();
      seat.simulation.input(NewMove.class, () -> new NewMove(1, true, false));
      NewHero hero = seat.own(new NewHero());
      for (int pause : new int[] {0, 1, 10, 300}) {
        game.server.despawn(hero);
        game.play(pause);
        hero.x = 0;
        seat.own(hero);
        assertThat(hero.x).isGreaterThan(5f);
        assertThat(seat.simulation.isPredicted(seat.copy(hero))).isTrue();
      }
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      seat.assertTidy();
    }
  }

  @Test
  void aSlowerClientTakesItsServersRate() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(175)));
      network.settle();
      Simulation.of(network.server(), 128);
      Simulation.of(network.client(0), 16).input(NewMove.class, () -> new NewMove(1, false, false));
      NewHero hero = new NewHero();
      network.server().spawn(hero);
      network.server().setOwner(hero, network.connectionTo(network.client(0)));
      for (int i = 0; i < 1000; i++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      assertThat(hero.x).isGreaterThan(72f);
    }
  }
}

package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client hears each sound as often as its server. */
class EffectCountsTest {
  @Replicated
  static class Drummer {
    @ReplicatedProperty int health;
    int beats;

    @Predicted
    void drum(Pad pad, Step step) {
      if (pad.fire()) {
        step.once(() -> beats++);
      }
    }
  }

  @Replicated
  static class Drift {
    @ReplicatedProperty int x;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 6})
  void whileAnotherServersActorIsCorrected(int framesPerTick) {
    try (TwoServers cluster = new TwoServers()) {
      cluster.network.setConditions(Match.lag(150));
      Simulation.of(cluster.west, 60);
      Simulation.of(cluster.east, 60);
      Simulation onClient = Simulation.of(cluster.client, 60);
      onClient.predict(Drift.class);
      Deque<Pad> presses = new ArrayDeque<>();
      onClient.input(Pad.class, presses::poll);
      Drummer hero = new Drummer();
      cluster.west.spawn(hero);
      cluster.west.setOwner(hero, cluster.network.connectionTo(cluster.client));
      cluster.west.grid("land", 10).place(hero, 5, 0);
      cluster.west.grid("land", 10).view(cluster.network.connectionTo(cluster.client), 5, 0, 25);
      Drift drift = new Drift();
      cluster.east.spawn(drift);
      cluster.east.grid("land", 10).place(drift, 15, 0);
      for (int frame = 0; frame < 1500; frame++) {
        drift.x++;
        if (frame > 300 && frame < 1300 && frame % 7 == 0) {
          presses.add(Pad.FIRE);
        }
        cluster.network.advance(Match.FRAME);
        cluster.west.tick();
        if (frame % framesPerTick == 0) {
          cluster.east.tick();
        }
        cluster.client.tick();
      }
      assertThat(onClient.corrections()).isGreaterThan(100);
      assertThat(cluster.client.all(Drummer.class).get(0).beats).isEqualTo(hero.beats);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "second", "toggle", "budget"})
  void underLossAndCorrections(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      game.network.setDatagrams(true);
      game.network.setConditions(
          Match.lag(150).withJitter(Duration.ofMillis(30)).withLoss(0.1).withReordering(0.1));
      Drummer hero = seat.own(new Drummer());
      Random random = new Random(1);
      seat.simulation.input(Pad.class, () -> random.nextInt(6) == 0 ? Pad.FIRE : Pad.REST);
      seat.simulation.predict(Drift.class);
      Drift drift = new Drift();
      game.server.spawn(drift);
      if (how.equals("budget")) {
        seat.connection().setBudget(1500);
      }
      for (int frame = 0; frame < 2000; frame++) {
        hero.health += random.nextInt(5) == 0 ? 1 : 0;
        drift.x += random.nextInt(5) == 0 ? 1 : 0;
        if (how.equals("second") && frame % 100 == 0) {
          Jumper pet = new Jumper();
          game.server.all(Dart.class).forEach(game.server::despawn);
          game.server.all(Jumper.class).forEach(game.server::despawn);
          game.server.spawn(pet);
          game.server.setOwner(pet, seat.connection());
        }
        if (how.equals("toggle")) {
          seat.simulation.setPredicting(frame % 50 != 7);
        }
        game.play(1);
      }
      seat.simulation.input(Pad.class, () -> Pad.REST);
      game.play(120);
      assertThat(seat.copy(hero).beats).isEqualTo(hero.beats);
    }
  }

  @Test
  void aRefusedJumpDoesNotSilenceTheNextOne() {
    try (Match match = new Match()) {
      Jumper hero = match.own(new Jumper());
      Jumper mine = match.copy(hero);
      match.play(60);
      match.press(Pad.JUMP);
      hero.y = 0.3f;
      match.playUntil(() -> mine.y == 0);
      assertThat(hero.jumps).isEqualTo(0);
      int before = mine.sounds;

      match.press(Pad.JUMP);
      match.play(60);

      assertThat(hero.jumps).isEqualTo(1);
      assertThat(mine.sounds - before).isEqualTo(1);
    }
  }
}

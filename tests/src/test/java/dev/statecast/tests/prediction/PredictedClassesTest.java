package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Meadow.Ball;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors that a client predicts without owning them. */
class PredictedClassesTest {
  @Replicated
  static class Scenery {
    @ReplicatedProperty(precision = 0.01)
    float x = 1.234f;

    @ReplicatedProperty(precision = 0.01)
    float y = 5.678f;
  }

  @Replicated
  static class Puck {
    @ReplicatedProperty int x;

    @Predicted
    void slide(Step step) {
      x++;
    }
  }

  @Test
  void anotherPlayersHeroInAPredictedClassIsNoCorrection() {
    try (Playground game = new Playground()) {
      var me = game.seat();
      var other = game.seat();
      me.simulation.predict(Jumper.class);
      other.simulation.input(Pad.class, () -> Pad.RIGHT);
      me.own(new Jumper());
      other.own(new Jumper());
      long before = me.simulation.corrections();
      game.play(600);
      assertThat(me.simulation.corrections() - before).isLessThan(6);
    }
  }

  @ParameterizedTest
  @CsvSource({"0,false", "0,true", "10000,false"})
  void predictingWhatStandsStillCostsLittle(int budget, boolean dormant) {
    try (Playground game = new Playground()) {
      for (int i = 0; i < 1000; i++) {
        Scenery rock = new Scenery();
        game.server.spawn(rock);
        game.server.setDormant(rock, dormant);
      }
      var seat = game.seat();
      if (budget > 0) {
        seat.connection().setBudget(budget);
      }
      seat.simulation.predict(Scenery.class);
      seat.own(new Jumper());
      game.play(300);
      assertThat(seat.simulation.isPredicted(seat.world.all(Scenery.class).get(999))).isTrue();
      long down = game.server.counters().bytesSent();
      long up = seat.world.counters().bytesSent();
      game.play(120);
      assertWithMessage(
              "bytes a second, with %s upstream", (seat.world.counters().bytesSent() - up) / 2)
          .that((game.server.counters().bytesSent() - down) / 2)
          .isLessThan(12_000);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 1500})
  void aPredictedActorInASlowChannelMovesEvenly(int interval) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Channel room = game.server.channel("room");
      room.subscribe(seat.connection(), interval);
      Puck puck = new Puck();
      game.server.spawn(puck, room);
      seat.simulation.predict(Puck.class);
      seat.own(new Jumper());
      game.play(300);
      for (int i = 0; i < 300; i++) {
        int before = seat.copy(puck).x;
        game.play(1);
        assertThat(seat.copy(puck).x).isAtLeast(before);
      }
    }
  }

  @Test
  void twoClientsPushOneBall() {
    try (Playground game = new Playground(150, 20, WorldOptions.defaults())) {
      Ball ball = new Ball();
      game.server.spawn(ball);
      Random random = new Random(5);
      boolean[] on = {true};
      for (var seat : List.of(game.seat(), game.seat())) {
        seat.simulation.predict(Ball.class);
        seat.simulation.input(Nudge.class, () -> new Nudge(on[0] ? random.nextFloat() - 0.5f : 0));
        seat.own(new Collector());
        seat.own(new Collector());
      }
      game.play(400);
      on[0] = false;
      game.play(300);
      game.network.assertConverged();
      long before = game.seats.get(0).simulation.corrections();
      game.play(100);
      assertThat(game.seats.get(0).simulation.corrections()).isEqualTo(before);
    }
  }
}

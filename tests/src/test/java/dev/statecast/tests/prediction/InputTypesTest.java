package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Pellet;
import dev.statecast.tests.prediction.Meadow.Coin;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Inputs that are sealed types, structs, enums and references. */
class InputTypesTest {
  sealed interface Deed permits Stroll, Pause {}

  record Stroll(float dx, String why) implements Deed {}

  record Pause() implements Deed {}

  @ReplicatedStruct
  static class Stick {
    float dx;
  }

  record Pick(Coin coin) {}

  @Replicated
  static class Doer {
    @ReplicatedProperty float x;
    @ReplicatedProperty int pauses;
    @ReplicatedProperty int base;

    @Predicted
    void act(Deed deed, Step step) {
      if (deed instanceof Stroll stroll) {
        x += stroll.dx();
      } else if (deed instanceof Pause) {
        pauses++;
      }
    }

    @Predicted
    void count(Step step) {
      base++;
    }
  }

  @Replicated
  static class SubDoer extends Doer {
    @ReplicatedProperty float y;
    @ReplicatedProperty Coin picked;

    @Predicted
    void steer(Stick stick, Step step) {
      y += stick.dx;
    }

    @Predicted
    void pick(Pick pick, Step step) {
      picked = pick.coin();
    }

    @Override
    void count(Step step) {
      base += 2;
    }
  }

  @Replicated
  static class Stroller {
    @ReplicatedProperty float x;

    @Predicted
    void stroll(Stroll stroll, Step step) {
      x += stroll.dx();
    }
  }

  @Test
  void subclassesTakeSeveralKindsOfInput() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Coin coin = new Coin();
      game.server.spawn(coin);
      Random random = new Random(1);
      Stick stick = new Stick();
      seat.simulation.input(
          Deed.class, () -> random.nextBoolean() ? new Pause() : new Stroll(1, "x"));
      seat.simulation.input(
          Stick.class,
          () -> {
            stick.dx = random.nextFloat();
            return stick;
          });
      seat.simulation.input(
          Pick.class, () -> new Pick(random.nextBoolean() ? seat.copy(coin) : null));
      SubDoer doer = seat.own(new SubDoer());
      game.play(300);
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      assertThat(doer.base).isEqualTo(2 * (doer.pauses + (int) doer.x));
      game.server.despawn(coin);
      game.play(60);
      assertThat(seat.copy(doer).picked).isNull();
    }
  }

  @Test
  void oneSourceServesASealedTypeAndItsCase() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(Stroll.class, () -> new Stroll(1, "why"));
      Doer doer = seat.own(new Doer());
      Stroller stroller = seat.own(new Stroller());
      assertThat(doer.x).isGreaterThan(100f);
      assertThat(stroller.x).isGreaterThan(50f);
    }
  }

  @Test
  void anEmptyCaseIsNotTheIdleInput() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      game.onServer.idle(new Stroll(1, ""));
      seat.simulation.idle(new Stroll(1, ""));
      game.onServer.idle(new Nudge(1));
      seat.simulation.input(Deed.class, Pause::new);
      seat.simulation.input(Nudge.class, () -> new Nudge(0));
      assertThat(seat.own(new Doer()).x).isEqualTo(0f);
      assertThat(seat.own(new Collector()).x).isEqualTo(0f);
    }
  }

  @Test
  void anEnumInputHasAnIdleValue() {
    try (Playground game = new Playground()) {
      game.server.spawn(new Gunner());
      game.play(2);
      assertThat(game.server.all(Pellet.class)).isEmpty();
    }
  }
}

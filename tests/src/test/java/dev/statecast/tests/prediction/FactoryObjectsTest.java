package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Armoury.Spot;
import dev.statecast.tests.prediction.Meadow.Coin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Prediction with objects that come from the game's factories and pools. */
class FactoryObjectsTest {
  @Replicated(needsFactory = true)
  static class Mount {
    @ReplicatedProperty int x;

    @Predicted
    void ride(Pad pad, Step step) {
      x++;
    }
  }

  static class Pony extends Mount {}

  @Test
  void anObjectFromItsParentsFactoryIsPredicted() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.world.onWarning(warning -> {});
      seat.world.factory(Mount.class, Mount::new, mount -> {});
      Mount pony = seat.own(new Pony());
      assertThat(seat.simulation.isPredicted(seat.copy(pony))).isTrue();
    }
  }

  @Replicated
  static class Spark {
    @ReplicatedProperty Spot at = new Spot();
    @ReplicatedProperty int life;

    @Predicted
    void fly(Step step) {
      at.x++;
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Flint {
    @ReplicatedProperty int health;
    Supplier<Spark> sparks = Spark::new;

    @Predicted
    void strike(Pad pad, Step step) {
      if (pad.fire()) {
        Spark spark = sparks.get();
        spark.at.x = 0;
        spark.life = 60;
        step.spawn(spark);
      }
    }
  }

  @Test
  void aPooledShotSharesNoStructWithAnother() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Deque<Spark> pool = new ArrayDeque<>();
      Supplier<Spark> obtain = () -> pool.isEmpty() ? new Spark() : pool.pop();
      seat.world.factory(Spark.class, obtain, pool::push);
      Flint flint = seat.own(new Flint());
      seat.copy(flint).sparks = obtain;
      seat.simulation.input(
          Pad.class, () -> seat.simulation.steps() % 5 == 0 ? Pad.FIRE : Pad.REST);
      for (int frame = 0; frame < 200; frame++) {
        flint.health += frame % 20 == 0 ? 1 : 0;
        game.play(1);
        for (Spark spark : seat.world.all(Spark.class)) {
          assertWithMessage("frame %s", frame).that(spark.at.x).isEqualTo(60f - spark.life);
        }
      }
    }
  }

  @Test
  void aPoolGetsBackWhatARuleSpawns() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Set<Coin> out = new HashSet<>();
      seat.world.factory(Coin.class, Coin::new, out::remove);
      seat.simulation.onStep(
          step -> {
            Coin coin = new Coin();
            out.add(coin);
            step.spawn(coin);
          });
      game.play(10);
      assertThat(out).isEmpty();
    }
  }
}

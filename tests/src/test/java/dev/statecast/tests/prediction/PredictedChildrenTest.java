package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.WorldOptions;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import dev.statecast.tests.prediction.Meadow.Tracker;
import dev.statecast.tests.prediction.Meadow.Trinket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Children and components are predicted with their parents. */
class PredictedChildrenTest {
  @Test
  void aComponentThatAStepAddsComesAndGoes() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Collector hero = seat.own(new Collector());
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      game.play(45);
      assertThat(seat.copy(hero).bag).containsExactly(seat.copy(hero.bag.get(0)));
      game.play(100);
      assertThat(seat.copy(hero).bag).isEmpty();
      seat.assertTidy();
      assertThat(seat.simulation.corrections()).isAtMost(2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void aChildWithItsOwnMethodKeepsStepWithItsParent(int jitter) {
    try (Playground game = new Playground(150, jitter, WorldOptions.defaults())) {
      var seat = game.seat();
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Tracker hero = new Tracker();
      Trinket trinket = new Trinket();
      trinket.charge = 1_000_000;
      Tracker turret = new Tracker();
      for (Object actor : List.of(hero, trinket, turret)) {
        game.server.spawn(actor);
      }
      game.server.setParent(trinket, hero);
      game.server.setParent(turret, hero);
      seat.own(hero);
      long before = seat.simulation.corrections();
      game.play(1000);
      assertThat(turret.ticks).isEqualTo(hero.ticks);
      assertThat(seat.simulation.corrections() - before).isEqualTo(0);
      game.server.setParent(trinket, null);
      game.server.setParent(turret, null);
      game.play(200);
      seat.assertTidy();
    }
  }
}

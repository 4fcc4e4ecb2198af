package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.tests.prediction.Meadow.Coin;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replica that a step has despawned is gone for the game. */
class HiddenReplicasTest {
  @Test
  void itGetsNoUpdateAfterItsDespawn() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      List<Coin> updatedWhileGone = new ArrayList<>();
      seat.world.onUpdate(
          Coin.class,
          coin -> {
            if (!seat.shown.contains(coin)) {
              updatedWhileGone.add(coin);
            }
          });
      Coin coin = new Coin();
      coin.x = 200;
      game.server.spawn(coin);
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Collector hero = seat.own(new Collector());
      for (int i = 0; i < 200; i++) {
        coin.x -= 0.01f;
        game.play(1);
      }
      assertThat(hero.coins).isEqualTo(1);
      assertThat(updatedWhileGone).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCoinStaysTakenWhileItsHeroIsCorrected(boolean predicted) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      if (predicted) {
        seat.simulation.predict(Coin.class);
      }
      for (int i = 0; i < 20; i++) {
        Coin coin = new Coin();
        coin.x = 200 + 7 * i;
        game.server.spawn(coin);
      }
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Collector hero = seat.own(new Collector());
      for (int i = 0; i < 400; i++) {
        hero.health++;
        game.play(1);
      }
      seat.assertTidy();
      assertThat(seat.spawnsOf(Coin.class)).isEqualTo(20);
      assertThat(seat.copy(hero).chimes).isEqualTo(20);
    }
  }
}

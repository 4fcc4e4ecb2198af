package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.WorldOptions;
import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Pellet;
import dev.statecast.tests.prediction.Meadow.Coin;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Predicted actors that go, and come back. */
class DespawningTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 150})
  void aRespawnedHeroIsPredictedAgain(int rtt) {
    try (Playground game = new Playground(rtt, 0, WorldOptions.defaults())) {
      var seat = game.seat();
      seat.simulation.input(Pad.class, () -> new Pad(1, true, false, 0));
      Jumper hero = seat.own(new Jumper());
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

  @ParameterizedTest
  @ValueSource(strings = {"unpredicted", "predicted", "dormant"})
  void aCoinIsPickedUpOnce(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      if (!how.equals("unpredicted")) {
        seat.simulation.predict(Coin.class);
      }
      Coin coin = new Coin();
      coin.x = 300;
      game.server.spawn(coin);
      game.server.setDormant(coin, how.equals("dormant"));
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      Collector hero = seat.own(new Collector());
      game.play(400);
      seat.assertTidy();
      assertThat(hero.coins).isEqualTo(1);
      assertThat(seat.copy(hero).chimes).isEqualTo(1);
    }
  }

  @Test
  void anOwnedActorThatEndsWithinARoundTripIsSpawnedBeforeItDespawns() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Armoury.trigger(seat);
      seat.own(new Gunner());
      Pellet pellet = new Pellet();
      pellet.life = 6;
      game.server.spawn(pellet);
      game.server.setOwner(pellet, seat.connection());
      game.play(60);
      assertWithMessage("still shown, after %s", seat.oddities)
          .that(seat.shown)
          .containsExactlyElementsIn(seat.world.all(Object.class));
      seat.assertTidy();
    }
  }
}

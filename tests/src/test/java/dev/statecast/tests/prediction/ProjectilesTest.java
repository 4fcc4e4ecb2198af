package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.tests.prediction.Armoury.Bolt;
import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Pellet;
import dev.statecast.tests.prediction.Armoury.Rocket;
import dev.statecast.tests.prediction.Armoury.Weapon;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Predicted shots fly as the server's do, also if they split, scatter or hold structs. */
class ProjectilesTest {
  @ParameterizedTest
  @CsvSource({
    "PISTOL,1,16667",
    "SHOTGUN,3,16667",
    "GRENADE,1,16667",
    "CONTACT,1,16667",
    "ROCKET,0,16667",
    "DRONE,0,16667",
    "PISTOL,1,50000",
    "GRENADE,1,50000",
    "PISTOL,1,16000"
  })
  void shotsNeedNoCorrection(Weapon weapon, int pellets, int micros) {
    try (Playground game = new Playground()) {
      game.frame = Duration.ofNanos(micros * 1000L);
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      seat.own(new Gunner());
      for (int i = 0; i < 50; i++) {
        presses.add(weapon);
        game.play(23);
      }
      game.play(200);
      seat.assertTidy();
      game.network.assertConverged();
      assertWithMessage("pellets shown and corrections")
          .that(List.of(seat.spawnsOf(Pellet.class), (int) seat.simulation.corrections()))
          .isEqualTo(List.of(50 * pellets, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFragmentOfAGrenadeIsSeen(boolean despawnsFirst) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var other = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      gunner.despawnsFirst = despawnsFirst;
      seat.copy(gunner).despawnsFirst = despawnsFirst;
      presses.add(Weapon.GRENADE);
      game.play(65);
      assertThat(game.server.all(Pellet.class)).hasSize(1);
      assertThat(other.world.all(Pellet.class)).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROCKET", "FIXED"})
  void aReplayMovesAnUnconfirmedShotWithFinalFields(Weapon weapon) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      gunner.x = 1000;
      presses.add(weapon);
      while (seat.simulation.corrections() == 0) {
        game.play(1);
      }
      if (weapon == Weapon.FIXED) {
        game.play(30);
        assertThat(seat.world.all(Bolt.class).get(0).from).isEqualTo(1000f);
        return;
      }
      Rocket rocket = seat.world.all(Rocket.class).get(0);
      assertThat(rocket.at.x).isEqualTo(1000f + 60 - rocket.life);
      assertThat(rocket.trail).hasSize(60 - rocket.life);
    }
  }

  @Test
  void aRocketWithFinalFieldsFliesEvenlyThroughOtherCorrections() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      presses.add(Weapon.ROCKET);
      for (int i = 0; i < 50; i++) {
        gunner.health++;
        game.play(1);
        for (Rocket rocket : seat.world.all(Rocket.class)) {
          assertWithMessage("frame %s", i).that(rocket.at.x).isEqualTo(60f - rocket.life);
          assertThat(rocket.trail).hasSize(60 - rocket.life);
        }
      }
    }
  }
}

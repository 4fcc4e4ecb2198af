package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Pellet;
import dev.statecast.tests.prediction.Armoury.Weapon;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A predicted shot leaves nothing behind, however it ends. */
class ReleasingShotsTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shotsAreForgotten(boolean smoothed) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      if (smoothed) {
        seat.simulation.smooth(Pellet.class, Duration.ofMillis(100)).linear(pellet -> pellet.x);
      }
      List<Pellet> shots = new ArrayList<>();
      seat.world.onSpawn(Pellet.class, shots::add);
      seat.own(new Gunner());
      for (int i = 0; i < 300; i++) {
        presses.add(Weapon.PISTOL);
        game.play(3);
      }
      game.play(600);
      Set<Object> held = Reachable.from(List.of(seat.world, seat.simulation), shots);
      assertThat(held).containsAtLeastElementsIn(seat.world.all(Gunner.class));
      assertThat(shots).hasSize(300);
      assertThat(shots.stream().filter(held::contains).count()).isLessThan(20);
    }
  }

  @Test
  void aPoolGetsBackWhatAStepTookFromIt() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Set<Pellet> out = new HashSet<>();
      Supplier<Pellet> obtain =
          () -> {
            Pellet pellet = new Pellet();
            out.add(pellet);
            return pellet;
          };
      seat.world.factory(Pellet.class, obtain, out::remove);
      Gunner gunner = seat.own(new Gunner());
      seat.copy(gunner).pellets = obtain;
      List<Integer> left = new ArrayList<>();
      for (int round = 0; round < 3; round++) {
        out.clear();
        gunner.jams = round == 1;
        gunner.health += round == 2 ? 1 : 0;
        presses.add(Weapon.PISTOL);
        game.play(120);
        left.add(out.size());
      }
      assertWithMessage("not freed: confirmed, refused, replayed")
          .that(left)
          .containsExactly(0, 0, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"close", "despawn", "disown", "off"})
  void anUnconfirmedShotEndsTidily(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      game.onServer.idle(Weapon.NONE);
      presses.addAll(Collections.nCopies(40, Weapon.PISTOL));
      game.play(30);
      switch (how) {
        case "close" -> seat.connection().close("bye");
        case "despawn" -> game.server.despawn(gunner);
        case "disown" -> game.server.setOwner(gunner, null);
        default -> seat.simulation.setPredicting(false);
      }
      game.play(300);
      seat.assertTidy();
      assertThat(seat.world.all(Pellet.class)).isEmpty();
    }
  }

  @Test
  void aClientSavesAndClosesWithShotsInTheAir() throws IOException {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(Weapon.class, () -> Weapon.PISTOL);
      var gunner = seat.own(new Gunner());
      seat.world.saveAll(new ByteArrayOutputStream());
      assertThat(seat.world.toJson(seat.copy(gunner))).contains("Gunner");
      seat.world.onSpawn(Pellet.class, pellet -> seat.world.close());
      game.server.onError((from, error) -> {});
      seat.world.onError((from, error) -> seat.oddities.add("" + error));
      game.network.advance(game.frame);
      seat.world.tick();
      assertThat(seat.oddities).isEmpty();
    }
  }
}

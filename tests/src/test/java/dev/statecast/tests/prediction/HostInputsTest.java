package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A host's input moves no hero that is a player's. */
class HostInputsTest {
  @Test
  void theHostsKeysDoNotMoveAPlayersHeroAfterALoad() throws IOException {
    var save = new ByteArrayOutputStream();
    try (Playground game = new Playground()) {
      game.seat().own(new Jumper());
      game.server.spawn(new Jumper());
      game.server.saveAll(save);
    }
    try (Playground game = new Playground()) {
      game.onServer.input(Pad.class, () -> Pad.RIGHT);
      List<String> warnings = new ArrayList<>();
      game.server.onWarning(warnings::add);
      game.server.load(new ByteArrayInputStream(save.toByteArray()));
      game.play(60);
      List<Jumper> heroes = game.server.all(Jumper.class);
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
      game.onServer.input(Pad.class, () -> Pad.RIGHT);
      Jumper hero = seat.own(new Jumper());
      seat.connection().setKeepsActors(true);
      seat.world.connections().get(0).close("bye");
      game.play(60);
      assertThat(hero.x).isEqualTo(0f);
      game.network.link(seat.world, game.server);
      game.play(60);
      seat.simulation.input(Pad.class, () -> new Pad(-1, false, false, 0));
      game.server.setOwner(hero, game.server.connections().get(0));
      game.play(120);
      assertThat(hero.x).isLessThan(-5f);
      assertThat(seat.simulation.isPredicted(seat.copy(hero))).isTrue();
      assertThat(seat.simulation.corrections()).isEqualTo(0);
      seat.assertTidy();
    }
  }
}

package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.DespawnReason;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Presence;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.Spot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ZonesTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void aHeroWalksAtItsOwnSpeedAndStaysInTheZone() {
    ann.walkTo(20, -1000);
    game.play(GameState.frames(1));
    assertThat(bob.sees(ann).y).isWithin(0.01f).of(10);
    game.play(GameState.frames(2));
    assertThat(bob.sees(ann).spot()).isEqualTo(new Spot(20, 0));
    assertThat(ann.askToWalkTo(Float.NaN, 0)).isEqualTo("There is no such place.");
  }

  @Test
  void charactersLeaveSightAndComeBack() {
    List<DespawnReason> reasons = new ArrayList<>();
    bob.world().onDespawn(Character.class, (gone, reason) -> reasons.add(reason));
    ann.walkTo(20, 90);
    game.playUntil(() -> bob.sees(ann) == null);
    assertThat(ann.hero().y - 20).isGreaterThan((float) Zone.VIEW_RADIUS);
    assertThat(reasons).containsExactly(DespawnReason.LEFT_VIEW);
    ann.walkTo(20, 20);
    game.playUntil(() -> ann.hero().y - 20 < Zone.VIEW_RADIUS);
    assertThat(bob.sees(ann).name).isEqualTo("Ann");
  }

  @Test
  void aPortalTakesAHeroAndItsPetToAnotherZoneAndBack() {
    Character pet = game.creature("hare", 22, 20);
    ann.type("/tame");
    ann.walkTo(30, 20);
    game.playUntil(() -> ann.hero().zone.equals("forest"));
    assertThat(ann.world().all(Zone.class).stream().map(zone -> zone.name))
        .containsExactly("forest");
    assertThat(ann.scene().portals().get(0).destination).isEqualTo("meadow");
    assertThat(ann.sees(pet).zone).isEqualTo("forest");
    assertThat(ann.sees(bob)).isNull();
    assertThat(bob.world().all(Character.class)).containsExactly(bob.hero());
    ann.walkTo(40, 50);
    game.playUntil(() -> bob.sees(ann) != null);
    assertThat(ann.scene().zone().name).isEqualTo("meadow");
  }

  @Test
  void everyoneKnowsWhoIsOnlineAndWhere() {
    ann.original().putAt("forest", new Spot(50, 50));
    game.settle();
    assertThat(bob.type("/who")).isEqualTo("2 online: [Ann, Bob]");
    assertThat(bob.type("/who Forest")).isEqualTo("1 online: [Ann]");
    assertThat(bob.scene().state().player("aNN")).hasValue(new Presence("Ann", "forest", 1, 0));
    ann.logOut();
    assertThat(bob.type("/who")).isEqualTo("1 online: [Bob]");
  }
}

package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Stance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PetsTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void aPetFollowsItsMasterAndItsOwnPetFollowsIt() {
    Character horse = game.creature("horse", 22, 20);
    Character hare = game.creature("hare", 23, 20);
    game.server.setParent(hare, horse);
    ann.type("/tame");
    assertThat(bob.scene().kin().familyOf(bob.sees(ann)))
        .containsExactly(bob.sees(ann), bob.sees(horse), bob.sees(hare))
        .inOrder();
    ann.walkTo(20, 100);
    game.playUntil(() -> ann.sees(horse).stance == Stance.FOLLOWING);
    game.play(GameState.frames(10));
    assertThat(ann.sees(hare).distanceTo(ann.hero())).isLessThan(5);
    assertThat(bob.scene().characters()).containsExactly(bob.hero());
  }

  @Test
  void aPetFightsForItsMaster() {
    Character horse = game.creature("horse", 22, 20);
    ann.type("/tame");
    Character goblin = game.creature("goblin", 20, 35);
    ann.original().speed.value = 0;
    ann.attack(goblin);
    game.playUntil(() -> bob.sees(horse).stance == Stance.CHASING);
    assertThat(bob.sees(horse).target).isSameInstanceAs(bob.sees(goblin));
  }

  @Test
  void aMountLendsItsSpeed() {
    Character horse = game.creature("horse", 22, 20);
    ann.type("/tame");
    ann.type("/ride");
    assertThat(bob.sees(ann).mount).isSameInstanceAs(bob.sees(horse));
    ann.walkTo(20, 100);
    game.play(GameState.frames(1));
    assertThat(ann.hero().y).isWithin(0.01f).of(40);
    ann.type("/ride");
    assertThat(bob.sees(ann).mount).isNull();
  }

  @Test
  void aReleasedMountIsNobodysAndOutlastsItsMaster() {
    Character horse = game.creature("horse", 22, 20);
    ann.type("/tame");
    ann.type("/ride");
    ann.type("/release");
    assertThat(ann.hero().mount).isNull();
    assertThat(ann.world().isOwned(ann.sees(horse))).isFalse();
    ann.logOut();
    assertThat(bob.scene().isWild(bob.sees(horse))).isTrue();
  }

  @Test
  void tamingChecksRangeKindCostAndOwnership() {
    Character horse = game.creature("horse", 20, 27);
    assertThat(ann.type("/tame")).isEqualTo("That is too far away.");
    PlayerControllerRpc.tame(ann.world(), ann.me(), ann.sees(bob));
    assertThat(ann.answer()).isEqualTo("That cannot be tamed.");
    horse.y = 22;
    ann.original().energy.value = 0;
    assertThat(ann.type("/tame")).isEqualTo("You lack the energy.");
    bob.type("/tame");
    PlayerControllerRpc.tame(ann.world(), ann.me(), ann.sees(horse));
    assertThat(ann.answer()).isEqualTo("That has a master.");
    PlayerControllerRpc.ride(ann.world(), ann.me(), ann.sees(horse));
    assertThat(ann.answer()).isEqualTo("That is not your pet.");
    assertThat(ann.scene().pets()).isEmpty();
  }
}

package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Spectator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MagicTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void aSpellIsLearnedMemorisedCastAndForgotten() {
    Character hero = ann.original();
    assertThat(ann.type("/memorise heal")).isEqualTo("You do not know that spell.");
    ann.type("/learn HEAL");
    assertThat(ann.hero().gold).isEqualTo(10);
    assertThat(ann.cast("heal", hero)).isEqualTo("You have not memorised that spell.");
    ann.type("/memorise heal");
    bob.original().health.value = 10;
    ann.cast("heal", bob.original());
    assertThat(bob.hero().health.value).isEqualTo(45);
    assertThat(bob.sees(ann).energy.value).isEqualTo(100);
    ann.type("/forget heal");
    assertThat(ann.hero().spells).containsExactly("bolt", "haste");
    assertThat(ann.hero().memorised).containsExactly("bolt", "haste");
    assertThat(ann.type("/learn heal")).isEqualTo("That costs 40 gold.");
  }

  @Test
  void aFullMindLetsGoOfItsOldestSpell() {
    for (String spell : List.of("heal", "rage", "frost")) {
      ann.type("/learn " + spell);
      ann.type("/memorise " + spell);
    }
    assertThat(ann.hero().memorised).containsExactly("haste", "heal", "rage", "frost").inOrder();
  }

  @Test
  void aSpellRechargesAndBystandersSeeItStrike() {
    Character horse = game.creature("horse", 25, 20);
    horse.speed.value = 0;
    List<String> seen = new ArrayList<>();
    bob.sees(horse).spectator =
        new Spectator() {
          @Override
          public void struck(Character target, Character by, String spell, int amount) {
            seen.add(by.name + " " + spell + " " + amount);
          }
        };
    ann.cast("bolt", horse);
    game.play(GameState.frames(3) - 1);
    assertThat(ann.cast("bolt", horse)).isEqualTo("That spell is recharging.");
    game.play(1);
    assertThat(ann.hero().recharging).isEmpty();
    ann.cast("bolt", horse);
    assertThat(bob.sees(horse).health.value).isEqualTo(40);
    assertThat(seen).containsExactly("Ann bolt -25", "Ann bolt -25");
  }

  @Test
  void aSpellFindsATargetThatWasChosenInTheSameFrame() {
    Character horse = game.creature("horse", 25, 20);
    PlayerControllerRpc.attack(ann.world(), ann.me(), ann.sees(horse));
    ann.scene().cast(ann.scene().memorisedSpells().get(0));
    game.settle();
    assertThat(ann.sees(horse).health.value).isEqualTo(65);
  }

  @Test
  void castingChecksRangeCostAndSide() {
    Character horse = game.creature("horse", 20, 33);
    assertThat(ann.cast("bolt", horse)).isEqualTo("That is too far away.");
    assertThat(ann.cast("bolt", bob.original())).isEqualTo("That is a friend.");
    horse.y = 25;
    assertThat(ann.cast("haste", horse)).isEqualTo("That is no living friend.");
    ann.original().energy.value = 14;
    assertThat(ann.cast("bolt", horse)).isEqualTo("You lack the energy.");
    assertThat(ann.sees(horse).health.value).isEqualTo(90);
  }

  @Test
  void anEffectEndsOnTimeAndDoesNotStack() {
    ann.cast("haste", bob.original());
    game.play(GameState.frames(1));
    ann.cast("haste", bob.original());
    game.play(GameState.frames(2) - 1);
    assertThat(ann.sees(bob).speed.toString()).isEqualTo("130 / 130");
    assertThat(bob.hero().effects.keySet()).containsExactly("haste");
    game.play(1);
    assertThat(ann.sees(bob).speed.toString()).isEqualTo("100 / 100");
    assertThat(bob.hero().effects).isEmpty();
  }

  @Test
  void aCurseThatEndsDoesNotRaiseTheDead(@TempDir Path folder) throws IOException {
    try (Game cursed = Game.edited(folder, "speed, amount: -500", "health, amount: -80")) {
      Seat cat = cursed.join("Cat");
      Character horse = cursed.creature("horse", 25, 20);
      List.of("/learn frost", "/memorise frost").forEach(cat::type);
      cat.cast("frost", horse);
      cat.cast("bolt", horse);
      assertThat(cat.sees(horse).health.toString()).isEqualTo("0 / 10");
      cursed.play(GameState.frames(1));
      assertThat(cat.sees(horse).health.toString()).isEqualTo("0 / 90");
    }
  }

  @Test
  void anEffectGivesBackOnlyWhatItTook() {
    Character hare = game.creature("hare", 25, 20);
    ann.type("/learn frost");
    ann.type("/memorise frost");
    ann.cast("frost", hare);
    assertThat(ann.sees(hare).speed.toString()).isEqualTo("1 / 1");
    game.play(GameState.frames(1));
    assertThat(ann.sees(hare).speed.toString()).isEqualTo("20 / 20");
  }
}

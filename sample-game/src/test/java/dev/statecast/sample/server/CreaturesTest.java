package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.Spot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CreaturesTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");

  @Test
  void aCreatureWaitsAndPatrolsItsCamp() {
    Character hare = game.creature("hare", 20, 35);
    hare.mind.framesToWait = 0;
    Set<Stance> stances = EnumSet.noneOf(Stance.class);
    for (int frame = 0; frame < GameState.frames(20); frame++) {
      game.play(1);
      stances.add(ann.sees(hare).stance);
      assertThat(ann.sees(hare).spot().distanceTo(new Spot(20, 35))).isAtMost(5.01);
    }
    assertThat(stances).containsExactly(Stance.WAITING, Stance.PATROLLING);
  }

  @Test
  void anAggressiveCreatureChasesOnlyWhatIsNear() {
    Character far = game.creature("goblin", 20, 27);
    game.play(GameState.frames(3));
    assertThat(ann.sees(far).target).isNull();
    Character near = game.creature("goblin", 20, 15);
    game.playUntil(() -> ann.sees(near).stance == Stance.CHASING);
    assertThat(ann.sees(near).target).isSameInstanceAs(ann.hero());
    game.playUntil(() -> ann.hero().health.value < 100);
    assertThat(ann.sees(near).stance).isEqualTo(Stance.FIGHTING);
  }

  @Test
  void aTimidCreatureFleesWhenItIsHit() {
    Character horse = game.creature("horse", 25, 20);
    ann.cast("bolt", horse);
    assertThat(ann.sees(horse).stance).isEqualTo(Stance.FLEEING);
    game.play(5);
    assertThat(ann.sees(horse).x).isGreaterThan(29f);
  }

  @Test
  void aRatingAbove150IsFriendly() {
    ann.original().ratings.put("horde", 151);
    Character goblin = game.creature("goblin", 22, 20);
    game.play(GameState.frames(3));
    assertThat(ann.sees(goblin).target).isNull();
    assertThat(ann.attack(goblin)).isEqualTo("That is a friend.");
    ann.original().ratings.put("horde", 150);
    game.playUntil(() -> ann.sees(goblin).target == ann.hero());
  }

  @Test
  void aClientAndTheServerAgreeOnWhoIsAnEnemy() {
    Character hare = game.creature("hare", 25, 20);
    hare.ratings.put("town", 255);
    assertThat(ann.scene().isEnemy(ann.sees(hare))).isTrue();
    ann.attack(hare);
    assertThat(ann.hero().target).isSameInstanceAs(ann.sees(hare));
  }

  @Test
  void aKillPaysAndChangesRatingsAndTheBodyGoes() {
    Character goblin = game.creature("goblin", 22, 20);
    ann.kill(goblin);
    assertThat(ann.sees(goblin).stance).isEqualTo(Stance.DEAD);
    assertThat(ann.hero().target).isNull();
    assertThat(ann.hero().experience).isEqualTo(20);
    assertThat(ann.hero().gold).isEqualTo(55);
    assertThat(ann.hero().playerState.kills).isEqualTo(1);
    assertThat(ann.hero().ratings).containsExactly("town", 201, "horde", 18, "wild", 100);
    assertThat(ann.attack(goblin)).isEqualTo("That is dead already.");
    game.playUntil(() -> ann.scene().characters().size() == 1);
  }

  @Test
  void aFallenHeroRisesAtTheShrine() {
    Seat bob = game.join("Bob", 100, 100);
    bob.original().health.value = 1;
    bob.original().mind.framesSinceHurt = 0;
    Character goblin = game.creature("goblin", 101, 100);
    game.playUntil(() -> !bob.hero().isAlive());
    assertThat(bob.sees(goblin).target).isNull();
    assertThat(bob.askToWalkTo(0, 0)).isEqualTo("You are dead.");
    game.playUntil(() -> bob.hero().isAlive());
    assertThat(ann.sees(bob).spot()).isEqualTo(new Spot(20, 20));
    assertThat(ann.sees(bob).health.value).isEqualTo(100);
    assertThat(ann.sees(bob).playerState.deaths).isEqualTo(1);
  }

  @Test
  void aCampReplacesItsDead(@TempDir Path folder) throws IOException {
    try (Game camped =
        Game.edited(
            folder,
            "camps: []",
            "camps: [{race: hare, class: beast, count: 2, centre: {x: 20, y: 25}, radius: 2}]")) {
      Seat bob = camped.join("Bob");
      bob.kill(
          camped.server.all(Character.class).stream()
              .filter(it -> it.race.equals("hare"))
              .findAny()
              .orElseThrow());
      camped.playUntil(() -> bob.scene().characters().size() == 2);
      camped.playUntil(() -> bob.scene().characters().size() == 3);
      camped.play(GameState.frames(16));
      assertThat(bob.scene().characters()).hasSize(3);
    }
  }

  @Test
  void aCharacterMayGoInTheMiddleOfALoop() {
    Character master = game.creature("horse", 20, 40);
    Character pet = game.creature("hare", 20, 41);
    Character doomed = game.creature("horse", 20, 42);
    game.server.setParent(pet, master);
    ann.attack(master);
    List<Character> visited = new ArrayList<>();

    game.realm.population.forEach(
        character -> {
          if (visited.isEmpty()) {
            game.realm.population.remove(master);
            game.realm.population.remove(doomed);
          }
          visited.add(character);
        });
    assertThat(ann.original().target).isNull();
    game.settle();

    assertThat(visited).containsAtLeast(ann.original(), pet);
    assertThat(visited.subList(1, visited.size())).containsNoneOf(master, doomed);
    assertThat(ann.hero().target).isNull();
    assertThat(ann.scene().characters()).containsExactly(ann.hero(), ann.sees(pet));
    assertThat(ann.scene().isWild(ann.sees(pet))).isTrue();
  }

  @Test
  void aCharacterThatAnotherWorldRulesIsLeftAlone() {
    Character hare = game.creature("hare", 20, 30);
    hare.mind.framesToWait = 0;
    game.server.handOver(hare, game.network.connectionTo(ann.world()));
    game.play(GameState.frames(2));
    assertThat(hare.spot()).isEqualTo(new Spot(20, 30));
    game.server.recall(hare);
    game.playUntil(() -> !ann.sees(hare).spot().equals(new Spot(20, 30)));
  }
}

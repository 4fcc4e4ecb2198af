package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Steps that use properties which are sent once, or never. */
class UnsentPropertiesTest {
  @Replicated
  static class Arrow {
    @ReplicatedProperty(condition = Condition.INITIAL_ONLY, precision = 0.1)
    float speed;

    @ReplicatedProperty float x;

    @Predicted
    void fly(Step step) {
      x += speed;
    }
  }

  @Replicated
  static class Archer {
    @ReplicatedProperty int health;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    int cooldown;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    int walked;

    @ReplicatedProperty(condition = Condition.SKIP_OWNER)
    int paces;

    @Predicted
    void act(Pad pad, Step step) {
      cooldown += (int) pad.dx();
      walked += (int) pad.dx();
      paces += (int) pad.dx();
      if (pad.fire()) {
        Arrow arrow = new Arrow();
        arrow.speed = 1.234f;
        step.spawn(arrow);
      }
    }
  }

  @Test
  void aRoundedInitialValueOfAShotNeedsNoCorrection() {
    try (Match match = new Match()) {
      match.own(new Archer());
      match.play(60);
      match.press(Pad.FIRE);
      match.play(120);
      assertThat(match.onClient.corrections()).isEqualTo(0);
    }
  }

  @Test
  void aCorrectionRollsThemBack() {
    try (Match match = new Match()) {
      Archer hero = match.own(new Archer());
      Archer mine = match.copy(hero);
      match.pad = () -> Pad.RIGHT;
      match.play(60);
      hero.health++;
      match.play(60);
      match.pad = () -> Pad.REST;
      match.play(60);
      assertThat(List.of(mine.cooldown, mine.walked, mine.paces))
          .isEqualTo(List.of(hero.cooldown, hero.walked, hero.paces));
    }
  }

  @Replicated
  static class Mine {
    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    int age;

    @ReplicatedProperty int twin;

    @Predicted
    void tick(Step step) {
      age++;
      twin++;
    }
  }

  @Replicated
  static class Sapper {
    @ReplicatedProperty int health;

    @Predicted
    void lay(Pad pad, Step step) {
      if (pad.fire()) {
        step.spawn(new Mine());
      }
    }
  }

  @Test
  void aShotKeepsThemThroughReplaysAndItsConfirmation() {
    try (Match match = new Match()) {
      Sapper hero = match.own(new Sapper());
      match.play(60);
      match.press(Pad.FIRE);
      Mine mine = match.client.all(Mine.class).get(0);
      for (int i = 0; i < 40; i++) {
        hero.health++;
        match.play(1);
        assertThat(mine.age).isEqualTo(mine.twin);
      }
    }
  }
}

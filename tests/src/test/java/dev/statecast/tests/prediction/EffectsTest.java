package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each effect runs once, however a correction moves it. */
class EffectsTest {
  @Replicated
  static class Noisy {
    @ReplicatedProperty int fuse;
    final List<String> heard = new ArrayList<>();

    @Predicted
    void act(Pad pad, Step step) {
      if (fuse > 0 && --fuse == 0) {
        play(step, "boom");
      }
      if (pad.fire()) {
        play(step, "shot");
      }
    }

    private void play(Step step, String sound) {
      step.once(() -> heard.add(sound));
    }
  }

  @Test
  void effectsFromOneHelperAreNotMixedUp() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Deque<Pad> presses = new ArrayDeque<>();
      seat.simulation.input(Pad.class, presses::poll);
      Noisy hero = seat.own(new Noisy());
      hero.fuse = 3;
      presses.add(Pad.FIRE);
      game.play(60);
      assertThat(hero.heard).containsExactly("boom", "shot");
      assertThat(seat.copy(hero).heard).containsExactly("boom", "shot");
    }
  }

  @Test
  void anEffectThatACorrectionPutsOffIsNotRepeated() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Noisy hero = seat.own(new Noisy());
      hero.fuse = 60;
      while (hero.fuse > 7) {
        game.play(1);
      }
      hero.fuse += 8;
      game.play(60);
      assertThat(hero.heard).containsExactly("boom");
      assertThat(seat.copy(hero).heard).containsExactly("boom");
    }
  }
}

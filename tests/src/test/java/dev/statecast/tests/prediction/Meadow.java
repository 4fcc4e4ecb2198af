package dev.statecast.tests.prediction;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Heroes that pick up coins, push balls and follow targets. */
final class Meadow {
  record Nudge(float dx) {}

  @Replicated
  static class Coin {
    @ReplicatedProperty float x = 1e6f;
  }

  @Replicated
  static class Ball {
    @ReplicatedProperty(precision = 0.01)
    float x;

    @ReplicatedProperty float v;

    @Predicted
    void roll(Step step) {
      x += v * step.seconds();
      v = Math.abs(v) < 0.01 ? 0 : v * 0.9f;
    }
  }

  @Replicated
  static class Trinket {
    @ReplicatedProperty int charge = 20;

    @Predicted
    void drain(Step step) {
      charge = Math.max(0, charge - 1);
    }
  }

  @Replicated
  static class Collector {
    @ReplicatedProperty float x;
    @ReplicatedProperty int coins;
    @ReplicatedProperty int health;

    @ReplicatedProperty(component = true)
    final List<Trinket> bag = new ArrayList<>();

    @ReplicatedProperty final Set<Coin> known = new HashSet<>();
    int chimes;

    @Predicted
    void walk(Nudge nudge, Step step) {
      x += nudge.dx();
      for (Coin coin : step.world().all(Coin.class)) {
        if (coin.x <= x) {
          step.despawn(coin);
          coins++;
          step.once(() -> chimes++);
        }
      }
      for (Ball ball : step.world().all(Ball.class)) {
        ball.v += nudge.dx();
      }
      if (x == 7 && nudge.dx() != 0) {
        bag.add(new Trinket());
      }
      if (x == 70) {
        bag.clear();
      }
    }
  }

  @Replicated
  static class Tracker {
    @ReplicatedProperty Coin target;
    @ReplicatedProperty int ticks;

    @Predicted
    void track(Nudge nudge, Step step) {
      ticks++;
    }
  }

  private Meadow() {}
}

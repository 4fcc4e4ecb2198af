package dev.statecast.tests.prediction;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.List;

/** A platform game's hero. The fields that are no properties tell a test what has run. */
@Replicated
class Jumper {
  static final float STRIDE = 5f / 60;

  @ReplicatedProperty(precision = 0.05)
  float x;

  @ReplicatedProperty float y;
  @ReplicatedProperty float vy;
  @ReplicatedProperty int jumps;
  @ReplicatedProperty Dart lastDart;

  @ReplicatedProperty(onChange = "ammoChanged")
  int ammo = 100;

  final List<Integer> serials = new ArrayList<>();
  final List<Long> numbers = new ArrayList<>();
  final List<String> ammoChanges = new ArrayList<>();
  float wall = Float.MAX_VALUE;
  float dartWall = Float.MAX_VALUE;
  boolean jams;
  int runs;
  int jumpRuns;
  int sounds;

  @Predicted
  void move(Pad input, Step step) {
    runs++;
    if (!step.isReplay() && input.serial() != 0) {
      serials.add(input.serial());
      numbers.add(step.number());
    }
    x = Math.min(wall, x + input.dx() * 5 * step.seconds());
    if (input.jump() && y == 0) {
      vy = 9;
      jumps++;
      jumpRuns++;
      step.once(() -> sounds++);
    }
    y = Math.max(0, y + vy * step.seconds());
    vy = y == 0 ? 0 : vy - 20 * step.seconds();
    if (input.fire() && !jams) {
      Dart dart = new Dart();
      step.spawn(dart);
      dart.x = x;
      dart.wall = dartWall;
      lastDart = dart;
      ammo--;
    }
  }

  void ammoChanged(int previous) {
    ammoChanges.add(previous + " to " + ammo);
  }
}

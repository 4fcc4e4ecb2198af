package dev.statecast.benchmarks.prediction;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;

/** A small predicted actor: five properties in one layer. */
@Replicated
public class Runner {
  /** The keys that are down. */
  public record Move(float dx, boolean jump) {}

  @ReplicatedProperty float x;
  @ReplicatedProperty float y;
  @ReplicatedProperty float vy;
  @ReplicatedProperty int health = 100;
  @ReplicatedProperty boolean grounded = true;

  @Predicted
  void move(Move input, Step step) {
    x += input.dx() * step.seconds();
    vy = input.jump() && grounded ? 9 : vy - 20 * step.seconds();
    y = Math.max(0, y + vy * step.seconds());
    grounded = y == 0;
    vy = grounded ? 0 : vy;
  }
}

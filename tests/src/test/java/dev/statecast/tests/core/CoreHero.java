package dev.statecast.tests.core;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.function.IntConsumer;

@Replicated
public class CoreHero extends CorePawn {
  @ReplicatedProperty(onChange = "healthChanged")
  int health = 100;

  @ReplicatedProperty String name;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  /** Hears the previous health. */
  IntConsumer onHealth = previous -> {};

  void healthChanged(int previous) {
    onHealth.accept(previous);
  }
}

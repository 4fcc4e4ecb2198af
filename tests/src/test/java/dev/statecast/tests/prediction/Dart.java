package dev.statecast.tests.prediction;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;

@Replicated
class Dart {
  @ReplicatedProperty(precision = 0.5)
  float x;

  @ReplicatedProperty float wall = Float.MAX_VALUE;
  @ReplicatedProperty int age;

  @Predicted
  void fly(Step step) {
    x += 20 * step.seconds();
    age++;
    if (x >= wall) {
      step.despawn(this);
    }
  }
}

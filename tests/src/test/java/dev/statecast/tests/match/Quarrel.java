package dev.statecast.tests.match;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;

/** A duelist's shot. */
@Replicated
class Quarrel {
  @ReplicatedProperty Duelist shooter;
  @ReplicatedProperty float x;
  @ReplicatedProperty float speed;
  @ReplicatedProperty int age;

  /** The game's picture of it, which it has once it is shown. */
  StringBuilder trail;

  @Predicted
  void fly(Step step) {
    step.once(() -> trail.append('.'));
    x += speed;
    Duelist victim =
        step.world().all(Duelist.class).stream()
            .filter(each -> each != shooter && Math.abs(each.x - x) < 0.3f)
            .findFirst()
            .orElse(null);
    if (victim != null) {
      victim.hit(step);
    }
    if (victim != null || ++age > 20) {
      // Its shooter may have left, and is then still its object.
      shooter.inFlight.remove(this);
      step.despawn(this);
    }
  }
}

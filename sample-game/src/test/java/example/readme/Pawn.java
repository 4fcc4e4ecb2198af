package example.readme;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class Pawn extends Actor {
  @ReplicatedProperty public Actor target;
}

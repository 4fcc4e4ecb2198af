package example.readme;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public abstract class Actor {
  @ReplicatedProperty public float x;
  @ReplicatedProperty public float y;
}

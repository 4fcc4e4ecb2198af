package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public abstract class Actor {
  @ReplicatedProperty public float x;

  @ReplicatedProperty(precision = 0.01)
  public float y;
}

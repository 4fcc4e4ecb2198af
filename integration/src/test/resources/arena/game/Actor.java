package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public abstract class Actor {
  @ReplicatedProperty private float x;

  public void moveTo(float newX) {
    x = newX;
  }

  public float x() {
    return x;
  }
}

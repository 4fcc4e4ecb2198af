package game;

import dev.statecast.annotations.ReplicatedStruct;

@ReplicatedStruct
public class Spot {
  public float x;
  public float y;
}

package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.sample.data.Spot;

/** A square of land. Everyone in it sees it, and the characters near them. */
@Replicated(dormant = true)
public class Zone {
  public static final int CELL_SIZE = 12;
  public static final int VIEW_RADIUS = 28;

  @ReplicatedProperty public String name = "";
  @ReplicatedProperty public String colour = "ffffff";
  @ReplicatedProperty public int size;
  @ReplicatedProperty public Spot shrine = new Spot(0, 0);
}

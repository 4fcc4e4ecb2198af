package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** The first layer: a place in the world. */
@Replicated
public class Actor {
  @ReplicatedProperty public float x;
  @ReplicatedProperty public float y;
  @ReplicatedProperty public float z;
  @ReplicatedProperty public float yaw;
  @ReplicatedProperty public boolean hidden;
  @ReplicatedProperty public int team;
}

package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** The second layer: an actor that moves. */
@Replicated
public class Pawn extends Actor {
  @ReplicatedProperty public float vx;
  @ReplicatedProperty public float vy;
  @ReplicatedProperty public float vz;
  @ReplicatedProperty public int controllerId;
}

package dev.statecast.tests.core;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class CoreActor {
  @ReplicatedProperty public float x;
  @ReplicatedProperty public float y;
}

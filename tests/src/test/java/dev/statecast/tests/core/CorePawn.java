package dev.statecast.tests.core;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class CorePawn extends CoreActor {
  @ReplicatedProperty public CoreActor target;
}

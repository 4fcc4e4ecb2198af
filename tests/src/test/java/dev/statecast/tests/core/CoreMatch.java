package dev.statecast.tests.core;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated(netId = 4242)
class CoreMatch extends CoreActor {
  @ReplicatedProperty int round;
  @ReplicatedProperty CoreHero leader;
}

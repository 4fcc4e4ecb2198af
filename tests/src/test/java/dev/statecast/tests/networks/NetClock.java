package dev.statecast.tests.networks;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
class NetClock {
  @ReplicatedProperty int frame;
  @ReplicatedProperty String motto = "";
}

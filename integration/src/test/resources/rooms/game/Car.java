package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
class Car {
  @ReplicatedProperty String driver = "";
  @ReplicatedProperty int metres;
}

package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated(netId = 1)
final class Match {
  @ReplicatedProperty int round;
}

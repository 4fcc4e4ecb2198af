package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
final class Sign {
  @ReplicatedProperty String text;
}

package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** A player's record, which is seen and saved with their hero. */
@Replicated
public class PlayerState {
  @ReplicatedProperty public String name = "";
  @ReplicatedProperty public int kills;
  @ReplicatedProperty public int deaths;
}

package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** Takes a hero who steps into it to another zone. */
@Replicated(dormant = true)
public class Portal extends Actor {
  @ReplicatedProperty public String destination = "";
}

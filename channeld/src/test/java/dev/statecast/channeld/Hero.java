package dev.statecast.channeld;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
class Hero {
  @ReplicatedProperty int step;
  @ReplicatedProperty String motto = "";

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  String secret = "";
}

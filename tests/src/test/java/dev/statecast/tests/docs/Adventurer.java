package dev.statecast.tests.docs;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;

/** A player's character in the guides. */
@Replicated
class Adventurer {
  @ReplicatedProperty String name = "";

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  @ReplicatedProperty(component = true)
  final List<Loot> bag = new ArrayList<>();
}

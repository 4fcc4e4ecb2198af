package dev.statecast.tests.docs;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** What an {@link Adventurer} carries. */
@Replicated
class Loot {
  @ReplicatedProperty String name = "";
}

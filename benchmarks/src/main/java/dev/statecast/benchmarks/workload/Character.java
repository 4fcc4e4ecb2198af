package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** The third layer, which makes 16 properties in all. */
@Replicated
@SuppressWarnings("JavaLangClash") // Games do use this name.
public class Character extends Pawn {
  @ReplicatedProperty public int health;
  @ReplicatedProperty public int maxHealth;
  @ReplicatedProperty public int level;
  @ReplicatedProperty public long experience;
  @ReplicatedProperty public String name = "";
  @ReplicatedProperty public Mode mode = Mode.WALKING;
}

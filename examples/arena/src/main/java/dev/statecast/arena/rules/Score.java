package dev.statecast.arena.rules;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** No client can foresee a hit. As a part of its fighter, each one would cost a correction. */
@Replicated
public class Score {
  @ReplicatedProperty public int gunHits;
  @ReplicatedProperty public int knockouts;

  @Override
  public String toString() {
    return gunHits + " hits and " + knockouts + " knockouts";
  }
}

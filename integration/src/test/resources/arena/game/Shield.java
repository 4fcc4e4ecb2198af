package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
final class Shield {
  @ReplicatedProperty private int strength;

  private Shield() {}

  Shield(int strength) {
    this.strength = strength;
  }

  @Override
  public String toString() {
    return "shield of " + strength;
  }
}

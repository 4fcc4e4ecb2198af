package game;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;

@Replicated
final class Shield {
  private enum Wood {
    OAK
  }

  @ReplicatedProperty private int strength;
  @ReplicatedProperty private final List<Wood> planks = new ArrayList<>();

  private Shield() {}

  Shield(int strength) {
    this.strength = strength;
    planks.add(Wood.OAK);
  }

  @Override
  public String toString() {
    return "shield of " + strength * planks.size();
  }
}

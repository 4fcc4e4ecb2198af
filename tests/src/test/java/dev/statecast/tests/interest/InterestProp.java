package dev.statecast.tests.interest;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

/** A dormant actor that counts how often it is diffed. */
@Replicated(dormant = true)
public class InterestProp {
  int reads;
  private int wear;

  @ReplicatedProperty
  public int getWear() {
    reads++;
    return wear;
  }

  public void setWear(int value) {
    wear = value;
  }
}

package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedStruct;

/** A value from 0 to its maximum. */
@ReplicatedStruct
public final class Attribute {
  public int value;
  public int max;

  /** Changes the value, as far as it can go. */
  public void add(int amount) {
    value = Math.max(0, Math.min(max, value + amount));
  }

  /** Moves the value and the maximum together, never down to 0, and returns by how much. */
  public int shift(int amount) {
    int shift = Math.max(amount, Math.min(0, 1 - value));
    max += shift;
    value += shift;
    return shift;
  }

  /** Takes back what {@link #shift} returned. That is never fatal. */
  public void unshift(int shift) {
    max -= shift;
    value = Math.max(0, Math.min(max, Math.max(value - shift, Math.min(value, 1))));
  }

  public double fraction() {
    return max <= 0 ? 0 : (double) value / max;
  }

  @Override
  public String toString() {
    return value + " / " + max;
  }
}

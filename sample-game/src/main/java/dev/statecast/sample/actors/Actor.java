package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.sample.data.Spot;

/** Anything that has a place in a zone. */
@Replicated
public abstract class Actor {
  /** Places travel to a centimetre, and headings to a hundredth of a radian. */
  public static final double PRECISION = 0.01;

  @ReplicatedProperty public String zone = "";

  @ReplicatedProperty(precision = PRECISION)
  public float x;

  @ReplicatedProperty(precision = PRECISION)
  public float y;

  public Spot spot() {
    return new Spot(x, y);
  }

  public void putAt(String newZone, Spot spot) {
    zone = newZone;
    x = spot.x();
    y = spot.y();
  }

  /** In metres. Another zone is infinitely far. */
  public double distanceTo(Actor other) {
    return zone.equals(other.zone) ? spot().distanceTo(other.spot()) : Double.POSITIVE_INFINITY;
  }
}

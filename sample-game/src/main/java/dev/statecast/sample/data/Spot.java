package dev.statecast.sample.data;

import java.util.Random;

/** A place in a zone, in metres from its north-west corner. */
public record Spot(float x, float y) {
  /** A random spot at most this far away, each as likely as another. */
  public Spot within(double radius, Random random) {
    double distance = radius * Math.sqrt(random.nextDouble());
    return along(2 * Math.PI * random.nextDouble(), distance);
  }

  public Spot along(double heading, double distance) {
    return new Spot(
        (float) (x + distance * Math.cos(heading)), (float) (y + distance * Math.sin(heading)));
  }

  public double distanceTo(Spot other) {
    double east = other.x - x;
    double south = other.y - y;
    return Math.sqrt(east * east + south * south);
  }

  public double headingTo(Spot other) {
    return Math.atan2(other.y - y, other.x - x);
  }
}

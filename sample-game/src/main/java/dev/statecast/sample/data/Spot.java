package dev.statecast.sample.data;

import java.util.Random;

/**
 * A place in a zone, in metres from its north-west corner. Its arithmetic is strict, so that a
 * client on any machine predicts the same bits as its server.
 */
public record Spot(float x, float y) {
  /** A random spot at most this far away, each as likely as another. */
  public Spot within(double radius, Random random) {
    double distance = radius * Math.sqrt(random.nextDouble());
    return along(2 * Math.PI * random.nextDouble(), distance);
  }

  public Spot along(double heading, double distance) {
    return new Spot(
        (float) (x + distance * StrictMath.cos(heading)),
        (float) (y + distance * StrictMath.sin(heading)));
  }

  /** The nearest spot in a zone of this size. */
  public Spot inSquare(float size) {
    return new Spot(Math.max(0, Math.min(size, x)), Math.max(0, Math.min(size, y)));
  }

  public double distanceTo(Spot other) {
    double east = other.x - x;
    double south = other.y - y;
    return Math.sqrt(east * east + south * south);
  }

  public double headingTo(Spot other) {
    return StrictMath.atan2(other.y - y, other.x - x);
  }
}

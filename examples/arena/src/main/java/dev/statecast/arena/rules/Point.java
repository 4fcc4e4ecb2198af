package dev.statecast.arena.rules;

/** A place, in tiles. StrictMath gives every machine the same bits, and so the same game. */
public record Point(float x, float y) {
  public Point toward(float angle, float distance) {
    return new Point(
        x + distance * (float) StrictMath.cos(angle), y + distance * (float) StrictMath.sin(angle));
  }

  public float angleTo(Point other) {
    return (float) StrictMath.atan2(other.y - y, other.x - x);
  }

  public float distanceTo(Point other) {
    return (float) Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
  }
}

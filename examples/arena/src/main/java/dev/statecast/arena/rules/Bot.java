package dev.statecast.arena.rules;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Makes up a fighter's inputs: it runs about, and shoots badly at the nearest enemy in sight. */
public final class Bot {
  private final Random random;
  private int east;
  private int south;

  public Bot(long seed) {
    random = new Random(seed);
  }

  public Move think(Point me, List<Point> enemies) {
    Optional<Point> target = nearestInSight(me, enemies);
    if (target.isEmpty()) {
      return run(me, new Point(0, 0).angleTo(new Point(east, south)), false, false);
    }
    boolean gun = random.nextInt(50) == 0;
    float aim = me.angleTo(target.get()) + (gun ? random.nextFloat(-0.2f, 0.2f) : 0);
    return run(me, aim, gun, random.nextInt(150) == 0);
  }

  /** Adds the legs to a choice of aim and triggers. */
  public Move run(Point me, float aim, boolean gun, boolean rocket) {
    boolean stuck = Walls.touch(me.x() + east * 0.2f, me.y() + south * 0.2f, Fighter.RADIUS);
    if (stuck || (east == 0 && south == 0) || random.nextInt(60) == 0) {
      east = random.nextInt(-1, 2);
      south = random.nextInt(-1, 2);
    }
    return new Move(east, south, aim, gun, rocket);
  }

  public static Optional<Point> nearestInSight(Point me, List<Point> enemies) {
    return enemies.stream()
        .sorted(Comparator.comparingDouble(me::distanceTo))
        .filter(enemy -> !Walls.hide(me, enemy))
        .findFirst();
  }
}

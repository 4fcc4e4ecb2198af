package dev.statecast.arena.rules;

import java.util.List;

/** The map. Every machine has it, so a client knows where it will be stopped. */
public final class Walls {
  private static final List<String> ROWS =
      List.of(
          "########################",
          "#......................#",
          "#..........##..........#",
          "#...###..........###...#",
          "#...#..............#...#",
          "#......................#",
          "#........#....#........#",
          "#........#....#........#",
          "#......................#",
          "#...#..............#...#",
          "#...###..........###...#",
          "#..........##..........#",
          "#......................#",
          "########################");

  public static final int WIDTH = ROWS.get(0).length();
  public static final int HEIGHT = ROWS.size();
  static final List<Point> STARTS =
      List.of(new Point(2, 2), new Point(22, 12), new Point(22, 2), new Point(2, 12));

  private Walls() {}

  public static boolean cover(float x, float y) {
    return x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT || ROWS.get((int) y).charAt((int) x) == '#';
  }

  /** Whether a square of this radius, which is under half a tile, touches a wall. */
  static boolean touch(float x, float y, float r) {
    return cover(x - r, y - r) || cover(x + r, y - r) || cover(x - r, y + r) || cover(x + r, y + r);
  }

  /** How far a line gets before it meets a wall. */
  static float reach(Point from, float angle) {
    float distance = 0;
    for (Point at = from; !cover(at.x(), at.y()); at = from.toward(angle, distance)) {
      distance += 0.05f;
    }
    return distance;
  }

  /** Whether a shot would meet a wall on its way, or only just clear a corner. */
  public static boolean hide(Point from, Point to) {
    float angle = from.angleTo(to);
    float across = angle + (float) Math.PI / 2;
    float left = reach(from.toward(across, -0.15f), angle);
    return Math.min(left, reach(from.toward(across, 0.15f), angle)) < from.distanceTo(to);
  }
}

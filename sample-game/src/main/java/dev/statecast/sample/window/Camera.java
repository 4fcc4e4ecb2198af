package dev.statecast.sample.window;

import dev.statecast.Interpolation;
import dev.statecast.prediction.Simulation;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.Spot;
import java.awt.Point;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.time.Duration;

/**
 * Where things are on the screen. The hero and its pets are shown as predicted, and other
 * characters a little in the past, to move smoothly.
 */
final class Camera {
  private static final Duration DELAY = Duration.ofMillis(150);
  private static final double TELEPORT_METRES = 10;
  private static final double PIXELS_PER_METRE = 26;

  private final Interpolation.Track<Character> east;
  private final Interpolation.Track<Character> south;
  private Spot centre = new Spot(0, 0);
  private double scale = PIXELS_PER_METRE;
  private int width;
  private int height;
  private boolean showsGrid;

  Camera(Simulation simulation) {
    Interpolation<Character> smooth = simulation.smooth(Character.class, DELAY);
    east = smooth.linear(character -> character.x, TELEPORT_METRES);
    south = smooth.linear(character -> character.y, TELEPORT_METRES);
    smooth.teleportOnChange(character -> character.zone.hashCode());
  }

  /** Where to draw a character now. */
  Spot spotOf(Character character) {
    return new Spot((float) east.get(character), (float) south.get(character));
  }

  void follow(Character hero, int newWidth, int newHeight) {
    centre = spotOf(hero);
    width = newWidth;
    height = newHeight;
    // With the grid on, step back far enough to see where sight ends.
    scale = showsGrid ? height / (3.2 * Zone.VIEW_RADIUS) : PIXELS_PER_METRE;
  }

  void toggleGrid() {
    showsGrid = !showsGrid;
  }

  boolean showsGrid() {
    return showsGrid;
  }

  /** Pixels per metre. */
  double scale() {
    return scale;
  }

  /** The land on the screen, in metres. */
  Rectangle2D view() {
    Spot corner = toLand(new Point(0, 0));
    return new Rectangle2D.Double(corner.x(), corner.y(), width / scale, height / scale);
  }

  Pen inMetres(Pen screen) {
    Point2D origin = toScreen(new Spot(0, 0));
    return screen.at(origin.getX(), origin.getY()).scaled(scale, scale);
  }

  Point2D toScreen(Spot spot) {
    return new Point2D.Double(
        width / 2.0 + (spot.x() - centre.x()) * scale,
        height / 2.0 + (spot.y() - centre.y()) * scale);
  }

  /** The point on the screen that is some metres above a character's feet. */
  Point2D above(Character character, double metres) {
    return toScreen(spotOf(character).along(-Math.PI / 2, metres));
  }

  Spot toLand(Point2D point) {
    return new Spot(
        (float) (centre.x() + (point.getX() - width / 2.0) / scale),
        (float) (centre.y() + (point.getY() - height / 2.0) / scale));
  }
}

package dev.statecast.sample.window;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Spot;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;

/** Shows the grid's cells and the view radius, so that one can watch characters come and go. */
final class GridOverlay {
  private GridOverlay() {}

  static void draw(Pen screen, Scene scene, Camera camera) {
    Pen pen = camera.inMetres(screen);
    Spot eye = camera.spotOf(scene.hero());
    Rectangle2D view = camera.view();
    double pixel = 1 / camera.scale();
    int size = Zone.CELL_SIZE;
    for (double y = Math.floor(view.getMinY() / size) * size; y < view.getMaxY(); y += size) {
      for (double x = Math.floor(view.getMinX() / size) * size; x < view.getMaxX(); x += size) {
        Spot nearest = new Spot(clamp(eye.x(), x, x + size), clamp(eye.y(), y, y + size));
        boolean isInView = eye.distanceTo(nearest) <= Zone.VIEW_RADIUS;
        pen.box(x, y, size, size, 0, Pen.faded(Pen.NIGHT, isInView ? 0 : 0.5));
        pen.line(x, y, x + size, y, pixel, Pen.faded(Color.WHITE, 0.4));
        pen.line(x, y, x, y + size, pixel, Pen.faded(Color.WHITE, 0.4));
      }
    }
    pen.ring(eye.x(), eye.y(), Zone.VIEW_RADIUS, Zone.VIEW_RADIUS, 2 * pixel, Pen.GOLD);
    for (Character character : scene.characters()) {
      Spot spot = camera.spotOf(character);
      pen.ring(spot.x(), spot.y() - 0.6, 1.3, 1.3, 1.5 * pixel, Labels.colourOf(character, scene));
    }
    Point2D top = camera.toScreen(eye.along(-Math.PI / 2, Zone.VIEW_RADIUS + 1));
    screen.centred(
        "View radius " + Zone.VIEW_RADIUS + " m", top.getX(), top.getY(), Pen.STRONG, Pen.GOLD);
  }

  private static float clamp(double value, double min, double max) {
    return (float) Math.max(min, Math.min(max, value));
  }
}

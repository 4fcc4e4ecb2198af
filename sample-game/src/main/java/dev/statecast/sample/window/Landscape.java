package dev.statecast.sample.window;

import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.client.Scene;
import dev.statecast.sample.data.Spot;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Grass, roads and trees. They follow from the zone's name, so all see the same and none is sent.
 */
final class Landscape {
  private static final int PLOT = 5;
  private static final Color WATER = new Color(0x2c6794);
  private static final Color SAND = new Color(0xd3c08a);
  private static final Color ROAD = new Color(0xb59c6a);
  private static final List<Color> FLOWERS =
      List.of(new Color(0xfff3d0), new Color(0xf6d04d), new Color(0xe98bb5));

  private final Scene scene;
  private final Zone zone;
  private final Rectangle2D view;
  private final double seconds;
  private final Color grass;
  private final List<Line2D> roads = new ArrayList<>();

  Landscape(Scene scene, Rectangle2D view, double seconds) {
    this.scene = scene;
    this.view = view;
    this.seconds = seconds;
    zone = scene.zone();
    grass = Pen.colour(zone.colour);
    for (Portal portal : scene.portals()) {
      roads.add(new Line2D.Double(zone.shrine.x(), zone.shrine.y(), portal.x, portal.y));
    }
  }

  void drawGround(Pen pen) {
    pen.box(view.getX(), view.getY(), view.getWidth(), view.getHeight(), 0, WATER);
    pen.box(-3, -3, zone.size + 6, zone.size + 6, 8, SAND);
    pen.box(-1.5, -1.5, zone.size + 3, zone.size + 3, 6, grass);
    forEachPlot(
        (spot, random) -> {
          Color patch = Pen.shaded(grass, 0.94 + 0.12 * random.nextDouble());
          pen.oval(
              spot.x(), spot.y(), 2 + 2 * random.nextDouble(), 1.2 + random.nextDouble(), patch);
        });
    forEachPlot((spot, random) -> drawPlants(pen, spot, random));
    for (Line2D road : roads) {
      pen.line(road.getX1(), road.getY1(), road.getX2(), road.getY2(), 2.2, Pen.shaded(ROAD, 0.88));
      pen.line(road.getX1(), road.getY1(), road.getX2(), road.getY2(), 1.7, ROAD);
    }
    Props.plaza(pen.at(zone.shrine.x(), zone.shrine.y()));
  }

  List<Sprite> sprites() {
    List<Sprite> sprites = new ArrayList<>();
    boolean isForest = grass.getGreen() < 120;
    forEachPlot(
        (spot, random) -> {
          double chance = random.nextDouble();
          double size = 0.8 + 0.4 * random.nextDouble();
          if (!isClear(spot)) {
            return;
          }
          if (chance < (isForest ? 0.4 : 0.05)) {
            sprites.add(tree(spot, pen -> Props.pine(pen.scaled(size, size), grass)));
          } else if (chance > 0.84) {
            sprites.add(tree(spot, pen -> Props.oak(pen.scaled(size, size), grass)));
          } else if (chance > 0.75) {
            sprites.add(new Sprite(spot, pen -> Props.rock(pen.scaled(size, size))));
          }
        });
    sprites.add(
        new Sprite(zone.shrine.along(-Math.PI / 2, 1.6), pen -> Props.shrine(pen, seconds)));
    for (Portal portal : scene.portals()) {
      sprites.add(new Sprite(portal.spot(), pen -> Props.portal(pen, seconds)));
    }
    return sprites;
  }

  /** One can see through a tree that would hide the hero or its target. */
  private Sprite tree(Spot foot, Consumer<Pen> picture) {
    Spot crown = foot.along(-Math.PI / 2, 1.6);
    boolean hides =
        Stream.of(scene.hero(), scene.hero().target)
            .anyMatch(actor -> actor != null && actor.spot().distanceTo(crown) < 2);
    return new Sprite(foot, pen -> picture.accept(hides ? pen.translucent(0.3f) : pen));
  }

  private void drawPlants(Pen pen, Spot spot, Random random) {
    Color blade = Pen.shaded(grass, 0.78);
    for (int i = 0; i < 3; i++) {
      Spot tuft = spot.within(PLOT / 1.5, random);
      pen.at(tuft.x(), tuft.y())
          .polygon(
              blade, -0.15, 0, -0.25, -0.28, -0.06, -0.1, 0, -0.38, 0.06, -0.1, 0.25, -0.28, 0.15,
              0);
    }
    Color petals = FLOWERS.get(random.nextInt(FLOWERS.size()));
    for (int i = random.nextInt(8); i > 3; i--) {
      Spot flower = spot.within(1, random);
      pen.oval(flower.x(), flower.y(), 0.09, 0.09, petals);
    }
  }

  private boolean isClear(Spot spot) {
    return spot.distanceTo(zone.shrine) > 7
        && roads.stream().allMatch(road -> road.ptSegDist(spot.x(), spot.y()) > 4);
  }

  /** Gives each plot in view a spot inside it, and the same random numbers every time. */
  private void forEachPlot(BiConsumer<Spot, Random> action) {
    for (int row = firstPlot(view.getMinY()); row < endPlot(view.getMaxY()); row++) {
      for (int column = firstPlot(view.getMinX()); column < endPlot(view.getMaxX()); column++) {
        long seed =
            (zone.name.hashCode() + column * 73_856_093L + row * 19_349_663L) * 0x9E3779B97F4A7C15L;
        Random random = new Random(seed >>> 16);
        action.accept(
            new Spot((column + random.nextFloat()) * PLOT, (row + random.nextFloat()) * PLOT),
            random);
      }
    }
  }

  private static int firstPlot(double metres) {
    return Math.max(1, (int) (metres / PLOT) - 1);
  }

  private int endPlot(double metres) {
    return Math.min(zone.size / PLOT - 1, (int) (metres / PLOT) + 2);
  }
}

package dev.statecast.sample.window;

import java.awt.Color;

/** The pictures of things that stand still, in metres from their foot. */
final class Props {
  private static final Color BARK = new Color(0x6b4a2f);
  private static final Color STONE = new Color(0xa3a39c);
  private static final Color MAGIC = new Color(0xa77bff);

  private Props() {}

  static void oak(Pen pen, Color grass) {
    pen.oval(0.3, 0, 1.6, 0.55, Pen.SHADOW);
    pen.polygon(BARK, -0.35, 0.1, -0.2, -1.6, 0.2, -1.6, 0.35, 0.1);
    pen.oval(-0.8, -2, 1.05, 0.9, Pen.shaded(grass, 0.58));
    pen.oval(0.8, -2, 1.05, 0.9, Pen.shaded(grass, 0.52));
    pen.oval(0, -2.7, 1.35, 1.15, Pen.shaded(grass, 0.7));
    pen.oval(-0.35, -3.05, 0.75, 0.55, Pen.shaded(grass, 0.86));
  }

  static void pine(Pen pen, Color grass) {
    pen.oval(0.3, 0, 1.3, 0.45, Pen.SHADOW);
    pen.box(-0.17, -0.9, 0.34, 1, 0.1, BARK);
    for (int tier = 0; tier < 3; tier++) {
      double half = 1.35 - 0.3 * tier;
      double base = -0.7 - 0.85 * tier;
      pen.polygon(Pen.shaded(grass, 0.48 + 0.07 * tier), -half, base, 0, base - 1.7, half, base);
      pen.polygon(Pen.shaded(grass, 0.62 + 0.07 * tier), -half, base, 0, base - 1.7, -0.1, base);
    }
  }

  static void rock(Pen pen) {
    pen.oval(0.15, 0, 0.85, 0.28, Pen.SHADOW);
    pen.polygon(Pen.shaded(STONE, 0.78), -0.7, 0.05, -0.45, -0.6, 0.15, -0.8, 0.65, -0.4, 0.7, 0.1);
    pen.polygon(STONE, -0.7, 0.05, -0.45, -0.6, 0.15, -0.8, 0.1, -0.25);
  }

  static void plaza(Pen pen) {
    pen.oval(0, 0.15, 4, 3, Pen.shaded(STONE, 0.75));
    pen.oval(0, 0, 4, 3, Pen.shaded(STONE, 1.08));
    for (int spoke = 0; spoke < 12; spoke++) {
      double x = Math.cos(spoke * Math.PI / 6);
      double y = 0.75 * Math.sin(spoke * Math.PI / 6);
      pen.line(1.4 * x, 1.4 * y, 3.95 * x, 3.95 * y, 0.05, Pen.shaded(STONE, 0.9));
    }
    pen.ring(0, 0, 1.4, 1.05, 0.06, Pen.shaded(STONE, 0.9));
    pen.ring(0, 0, 2.8, 2.1, 0.06, Pen.shaded(STONE, 0.9));
  }

  static void shrine(Pen pen, double seconds) {
    pen.box(-0.75, -0.4, 1.5, 0.5, 0.15, Pen.shaded(STONE, 0.7));
    pen.polygon(Pen.shaded(STONE, 0.85), -0.5, -0.35, -0.3, -1.5, 0.3, -1.5, 0.5, -0.35);
    Pen crystal = pen.at(0, -2.3 + 0.1 * Math.sin(2 * seconds));
    crystal.oval(0, 0, 0.85, 0.85, Pen.faded(Color.WHITE, 0.2));
    crystal.polygon(Pen.SKY, 0, -0.65, 0.36, 0, 0, 0.65, -0.36, 0);
    crystal.polygon(Pen.shaded(Pen.SKY, 1.5), 0, -0.65, 0, 0.65, -0.36, 0);
  }

  static void portal(Pen pen, double seconds) {
    pen.oval(0, 0, 1.9, 0.8, Pen.faded(MAGIC, 0.35));
    pen.oval(0, -1.5, 1.15, 1.6, Pen.shaded(MAGIC, 0.4));
    for (int wave = 0; wave < 4; wave++) {
      double size = (wave / 4.0 + seconds / 2) % 1;
      pen.ring(
          0, -1.5, 1.1 * size, 1.55 * size, 0.14, Pen.faded(Pen.shaded(MAGIC, 1.3), 1.1 - size));
    }
    pen.ring(0, -1.5, 1.25, 1.7, 0.36, Pen.shaded(STONE, 0.6));
    pen.ring(0, -1.5, 1.25, 1.7, 0.2, STONE);
  }
}

package dev.statecast.sample.window;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.util.function.Consumer;

/** Short words for drawing, and the game's colours. Text is never taken for markup. */
record Pen(Graphics2D graphics) {
  static final Color NIGHT = new Color(0x12161d);
  static final Color PARCHMENT = new Color(0xf1e8d2);
  static final Color DIM = new Color(0xaab0b8);
  static final Color GOLD = new Color(0xf2c75c);
  static final Color BLOOD = new Color(0xdc4b45);
  static final Color LEAF = new Color(0x6fd06a);
  static final Color SKY = new Color(0x5aa9f0);
  static final Color SHADOW = new Color(0, 0, 0, 55);
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.BOLD, 10);
  static final Font BODY = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Font STRONG = new Font(Font.SANS_SERIF, Font.BOLD, 13);
  static final Font HEADING = new Font(Font.SERIF, Font.BOLD, 17);

  static Pen on(Graphics target) {
    Graphics2D graphics = (Graphics2D) target.create();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    return new Pen(graphics);
  }

  static Color colour(String hexadecimal) {
    return new Color(Integer.parseInt(hexadecimal, 16));
  }

  static Color faded(Color colour, double opacity) {
    int alpha = (int) (255 * Math.max(0, Math.min(1, opacity)));
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
  }

  /** Darker below 1, and lighter above. */
  static Color shaded(Color colour, double factor) {
    return new Color(
        (int) Math.min(255, colour.getRed() * factor),
        (int) Math.min(255, colour.getGreen() * factor),
        (int) Math.min(255, colour.getBlue() * factor));
  }

  Pen at(double x, double y) {
    return changed(copy -> copy.translate(x, y));
  }

  Pen scaled(double x, double y) {
    return changed(copy -> copy.scale(x, y));
  }

  Pen translucent(float opacity) {
    return changed(copy -> copy.setComposite(AlphaComposite.SrcOver.derive(opacity)));
  }

  Pen turned(double radians) {
    return changed(copy -> copy.rotate(radians));
  }

  /** By its centre and its two radii. */
  void oval(double x, double y, double across, double down, Color colour) {
    graphics.setColor(colour);
    graphics.fill(new Ellipse2D.Double(x - across, y - down, 2 * across, 2 * down));
  }

  void ring(double x, double y, double across, double down, double thickness, Color colour) {
    stroke(thickness, colour);
    graphics.draw(new Ellipse2D.Double(x - across, y - down, 2 * across, 2 * down));
  }

  void box(double x, double y, double width, double height, double rounding, Color colour) {
    graphics.setColor(colour);
    graphics.fill(new RoundRectangle2D.Double(x, y, width, height, rounding, rounding));
  }

  void line(double x, double y, double toX, double toY, double thickness, Color colour) {
    stroke(thickness, colour);
    graphics.draw(new Line2D.Double(x, y, toX, toY));
  }

  /** The corners are pairs of x and y. */
  void polygon(Color colour, double... corners) {
    Path2D path = new Path2D.Double();
    path.moveTo(corners[0], corners[1]);
    for (int i = 2; i < corners.length; i += 2) {
      path.lineTo(corners[i], corners[i + 1]);
    }
    graphics.setColor(colour);
    graphics.fill(path);
  }

  void panel(double width, double height) {
    box(0, 0, width, height, 12, faded(NIGHT, 0.84));
    stroke(1.2, faded(GOLD, 0.45));
    graphics.draw(new RoundRectangle2D.Double(0, 0, width, height, 12, 12));
  }

  void bar(double x, double y, double width, double height, double fraction, Color colour) {
    box(x - 1, y - 1, width + 2, height + 2, 5, faded(Color.BLACK, 0.7));
    box(x, y, width * fraction, height, 4, shaded(colour, 0.85));
    box(x, y, width * fraction, height / 2, 4, colour);
  }

  void text(String text, double x, double y, Font font, Color colour) {
    graphics.setFont(font);
    graphics.setColor(faded(Color.BLACK, colour.getAlpha() / 340.0));
    graphics.drawString(text, (float) x + 1, (float) y + 1);
    graphics.setColor(colour);
    graphics.drawString(text, (float) x, (float) y);
  }

  void centred(String text, double x, double y, Font font, Color colour) {
    text(text, x - width(text, font) / 2.0, y, font, colour);
  }

  void flushRight(String text, double x, double y, Font font, Color colour) {
    text(text, x - width(text, font), y, font, colour);
  }

  int width(String text, Font font) {
    return graphics.getFontMetrics(font).stringWidth(text);
  }

  private void stroke(double thickness, Color colour) {
    graphics.setColor(colour);
    graphics.setStroke(
        new BasicStroke((float) thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
  }

  private Pen changed(Consumer<Graphics2D> change) {
    Graphics2D copy = (Graphics2D) graphics.create();
    change.accept(copy);
    return new Pen(copy);
  }
}

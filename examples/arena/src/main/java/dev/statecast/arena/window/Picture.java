package dev.statecast.arena.window;

import dev.statecast.arena.net.View;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Point;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.arena.rules.Walls;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws what a player sees. Places come from its tracks, never from the fields. */
final class Picture {
  static final int TILE = 42;
  static final int WIDTH = Walls.WIDTH * TILE;
  static final int HEIGHT = Walls.HEIGHT * TILE + 60;
  static final Color OWN = new Color(0x4fd6ff);
  private static final Color FLOOR = new Color(0x161b26);
  private static final Color WALL = new Color(0x39445c);
  private static final Color TEXT = new Color(0xc5cee0);
  private static final Color ON = new Color(0x7be495);
  private static final Color OFF = new Color(0xff6b6b);
  private static final int[] OTHERS = {0xff8a5b, 0xffd166, 0xc792ea, 0xff7eb6};
  private static final float EFFECT_MILLIS = 280;

  private record Shown(Effect effect, double since) {}

  private final List<Shown> effects = new ArrayList<>();
  private final View view;

  Picture(View view) {
    this.view = view;
  }

  void add(Effect effect) {
    effects.removeIf(shown -> age(shown) >= 1);
    effects.add(new Shown(effect, view.world.timeMillis()));
  }

  void draw(Graphics2D g) {
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 13));
    g.setColor(FLOOR.darker());
    g.fillRect(0, 0, WIDTH, HEIGHT);
    for (int y = 0; y < Walls.HEIGHT; y++) {
      for (int x = 0; x < Walls.WIDTH; x++) {
        g.setColor(Walls.cover(x, y) ? WALL : FLOOR);
        g.fillRoundRect(x * TILE + 1, y * TILE + 1, TILE - 2, TILE - 2, 8, 8);
      }
    }
    effects.forEach(shown -> drawEffect(g, shown.effect, Math.min(1, age(shown))));
    view.world.all(Rocket.class).forEach(rocket -> drawRocket(g, rocket));
    view.world.all(Fighter.class).forEach(fighter -> drawFighter(g, fighter));
    drawStatus(g);
  }

  private void drawFighter(Graphics2D g, Fighter fighter) {
    Point at = view.drawn(fighter);
    Color colour = fade(colourOf(fighter), fighter.health > 0 ? 1 : 0.2f);
    disc(g, fade(colour, 0.15f), at, Fighter.RADIUS + 0.12f);
    line(g, colour, at, at.toward(view.drawnAim(fighter), 0.62f), 8);
    disc(g, colour, at, Fighter.RADIUS);
    disc(g, FLOOR, at, Fighter.RADIUS - 0.12f);
    Point bar = new Point(at.x() - 0.4f, at.y() - 0.72f);
    line(g, WALL, bar, bar.toward(0, 0.8f), 4);
    line(g, colour, bar, bar.toward(0, 0.8f * fighter.health / Fighter.FULL_HEALTH), 4);
    String score = Integer.toString(fighter.score.knockouts);
    g.setColor(TEXT);
    g.drawString(
        score, at.x() * TILE - g.getFontMetrics().stringWidth(score) / 2f, at.y() * TILE + 5);
  }

  private void drawRocket(Graphics2D g, Rocket rocket) {
    Point at = view.drawn(rocket);
    line(g, fade(colourOf(rocket.shooter), 0.4f), at, at.toward(rocket.heading, -0.6f), 8);
    disc(g, Color.WHITE, at, 0.13f);
  }

  private void drawEffect(Graphics2D g, Effect effect, float age) {
    Color colour = fade(colourOf(effect.by()), 1 - age);
    Point fighter = effect.by() == null ? effect.at() : view.drawn(effect.by());
    switch (effect.kind()) {
      case BEAM -> line(g, colour, fighter, effect.at(), 3);
      case BLAST -> disc(g, colour, effect.at(), 0.3f + 0.6f * age);
      case HIT -> disc(g, fade(Color.WHITE, 1 - age), fighter, 0.5f + 0.3f * age);
    }
  }

  private void drawStatus(Graphics2D g) {
    int top = Walls.HEIGHT * TILE;
    Status status = Status.of(view);
    g.setColor(status.isGood() ? ON : OFF);
    g.drawString(status.headline(), 14, top + 24);
    g.setColor(TEXT);
    g.drawString(status.figures(), WIDTH / 2, top + 24);
    g.setColor(TEXT.darker());
    g.drawString(status.help(), 14, top + 46);
  }

  private float age(Shown shown) {
    return (float) (view.world.timeMillis() - shown.since) / EFFECT_MILLIS;
  }

  private Color colourOf(@Nullable Fighter fighter) {
    if (fighter == null) {
      return TEXT;
    }
    return view.isMine(fighter) ? OWN : new Color(OTHERS[fighter.seat % OTHERS.length]);
  }

  private static Color fade(Color c, float share) {
    return new Color(c.getRed(), c.getGreen(), c.getBlue(), (int) (c.getAlpha() * share));
  }

  private static void disc(Graphics2D g, Color colour, Point at, float radius) {
    float r = radius * TILE;
    g.setColor(colour);
    g.fill(new Ellipse2D.Float(at.x() * TILE - r, at.y() * TILE - r, 2 * r, 2 * r));
  }

  private static void line(Graphics2D g, Color colour, Point from, Point to, float pixels) {
    g.setColor(colour);
    g.setStroke(new BasicStroke(pixels, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    g.draw(new Line2D.Float(from.x() * TILE, from.y() * TILE, to.x() * TILE, to.y() * TILE));
  }
}

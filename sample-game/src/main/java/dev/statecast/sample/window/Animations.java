package dev.statecast.sample.window;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameNetIds;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Spectator;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Spell;
import dev.statecast.sample.data.Spot;
import java.awt.Color;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What is shown for a moment: numbers that rise, spells in flight, and the mark of a click. */
final class Animations implements Spectator {
  /** Draws itself at a progress from 0 to 1. */
  private record Animation(double start, double millis, BiConsumer<Pen, Double> picture) {}

  private final World world;
  private final Camera camera;
  private final List<Animation> running = new ArrayList<>();

  Animations(World world, Camera camera) {
    this.world = world;
    this.camera = camera;
    world.onSpawn(Character.class, character -> character.spectator = this);
  }

  @Override
  public void struck(
      Character target, @Nullable Character by, @Nullable String spellName, int amount) {
    GameState state = world.find(GameNetIds.GAME_STATE, GameState.class);
    Spell spell = state == null ? null : Names.find(state.spells, spellName);
    if (spell == null) {
      rise(target, Integer.toString(amount), world.isOwned(target) ? Pen.BLOOD : Color.WHITE);
      return;
    }
    Color colour = Pen.colour(spell.colour());
    rise(target, spell.seconds() > 0 ? Names.title(spell.name()) : "%+d".formatted(amount), colour);
    Character caster = Objects.requireNonNullElse(by, target);
    start(
        target,
        500,
        (pen, progress) -> {
          Point2D from = camera.above(caster, 1);
          Point2D to = camera.above(target, 0.8);
          for (int spark = 0; spark < 8; spark++) {
            double way = Math.max(0, Math.min(1, 1.6 * progress - 0.035 * spark));
            double x = from.getX() + way * (to.getX() - from.getX());
            double y = from.getY() + way * (to.getY() - from.getY());
            pen.oval(x, y, 8 - 0.8 * spark, 8 - 0.8 * spark, Pen.faded(colour, 0.9 - 0.1 * spark));
          }
          pen.ring(
              to.getX(),
              to.getY(),
              28 * progress,
              28 * progress,
              3,
              Pen.faded(colour, 1 - progress));
        });
  }

  @Override
  public void gainedLevel(Character character) {
    rise(character, "Level " + character.level + "!", Pen.GOLD);
  }

  void markGoal(Spot goal) {
    start(
        400,
        (pen, progress) -> {
          Point2D at = camera.toScreen(goal);
          pen.ring(at.getX(), at.getY(), 18 * (1 - progress), 9 * (1 - progress), 2, Pen.PARCHMENT);
        });
  }

  void draw(Pen pen) {
    double now = dropFinished();
    running.forEach(each -> each.picture().accept(pen, (now - each.start()) / each.millis()));
  }

  private void rise(Character character, String text, Color colour) {
    start(
        character,
        1_000,
        (pen, progress) -> {
          Point2D at = camera.above(character, Figure.height(character) + 0.8 + progress);
          pen.centred(text, at.getX(), at.getY(), Pen.STRONG, Pen.faded(colour, 2 - 2 * progress));
        });
  }

  /** A party's members are struck in other zones too, and that is not shown here. */
  private void start(Character subject, double millis, BiConsumer<Pen, Double> picture) {
    if (world.all(Zone.class).stream().anyMatch(zone -> zone.name.equals(subject.zone))) {
      start(millis, picture);
    }
  }

  private void start(double millis, BiConsumer<Pen, Double> picture) {
    running.add(new Animation(dropFinished(), millis, picture));
  }

  /** Returns the time. A minimised window never draws, so starting an animation calls this too. */
  private double dropFinished() {
    double now = world.timeMillis();
    running.removeIf(each -> now - each.start() >= each.millis());
    return now;
  }
}

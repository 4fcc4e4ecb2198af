package dev.statecast.arena.rules;

import dev.statecast.World;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.arena.rules.Effect.Kind;
import dev.statecast.prediction.Step;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A player or a bot. All that a step changes is a property, so that it can be rolled back. */
@Replicated
public class Fighter {
  public static final int STEPS_PER_SECOND = 60;
  public static final float RADIUS = 0.4f;
  public static final int FULL_HEALTH = 100;
  private static final float SPEED = 5.5f;

  @ReplicatedProperty public int seat;
  @ReplicatedProperty public Score score = new Score();
  @ReplicatedProperty public float x;
  @ReplicatedProperty public float y;
  @ReplicatedProperty public float aim;
  @ReplicatedProperty public int health;
  @ReplicatedProperty public int lives;

  // Time is counted in steps. A wall clock would read differently in a replay.
  @ReplicatedProperty int gunReadyIn;
  @ReplicatedProperty int rocketReadyIn;
  @ReplicatedProperty int backIn;

  /** Each machine shows effects in its own way. */
  public Consumer<Effect> effects = effect -> {};

  public static Fighter inSeat(int seat) {
    Fighter fighter = new Fighter();
    fighter.seat = seat;
    fighter.enter();
    return fighter;
  }

  /** Runs on the server, and ahead of it on the fighter's own client. In a duel, on every peer. */
  @Predicted
  void act(Move input, Step step) {
    Move move = input.clamped();
    aim = move.aim();
    if (health == 0) {
      if (--backIn <= 0) {
        enter();
      }
      return;
    }
    gunReadyIn = Math.max(0, gunReadyIn - 1);
    rocketReadyIn = Math.max(0, rocketReadyIn - 1);
    if (move.gun() && gunReadyIn == 0) {
      gunReadyIn = STEPS_PER_SECOND / 8;
      shoot(step);
    }
    if (move.rocket() && rocketReadyIn == 0) {
      rocketReadyIn = STEPS_PER_SECOND;
      step.spawn(Rocket.from(this));
    }
    walk(move.east(), move.south(), step.seconds());
  }

  private void enter() {
    Point start = Walls.STARTS.get(seat % Walls.STARTS.size());
    x = start.x();
    y = start.y();
    health = FULL_HEALTH;
    lives++;
  }

  public Point place() {
    return new Point(x, y);
  }

  /** The places of those that can be hit. */
  public List<Point> enemiesIn(World world) {
    return world.all(Fighter.class).stream()
        .filter(other -> other != this && other.health > 0)
        .map(Fighter::place)
        .toList();
  }

  /** Every property, exactly. */
  @Override
  public String toString() {
    return "Fighter"
        + List.of(seat, score, x, y, aim, health, lives, gunReadyIn, rocketReadyIn, backIn);
  }

  private void walk(int east, int south, float seconds) {
    float stride = SPEED * seconds * (east != 0 && south != 0 ? 0.7071f : 1);
    if (!Walls.touch(x + east * stride, y, RADIUS)) {
      x += east * stride;
    }
    if (!Walls.touch(x, y + south * stride, RADIUS)) {
      y += south * stride;
    }
  }

  private void shoot(Step step) {
    float reach = Walls.reach(place(), aim);
    show(Kind.BEAM, place().toward(aim, reach), step);
    // Inside, the others stand where this player saw them. They are put back afterwards, with
    // their health, so the damage is done outside.
    Fighter victim = step.rewind(() -> firstInLine(reach, step));
    if (victim != null) {
      score.gunHits++;
      hurt(victim, 20, step);
    }
  }

  private @Nullable Fighter firstInLine(float reach, Step step) {
    Fighter found = null;
    for (float distance = 0; found == null && distance < reach; distance += 0.1f) {
      found = enemyAt(place().toward(aim, distance), step);
    }
    return found;
  }

  @Nullable Fighter enemyAt(Point point, Step step) {
    for (Fighter other : step.world().all(Fighter.class)) {
      if (other != this && other.health > 0 && other.place().distanceTo(point) < RADIUS) {
        return other;
      }
    }
    return null;
  }

  /** For the authority alone, since a client does not predict its victim. */
  void hurt(Fighter victim, int damage, Step step) {
    victim.show(Kind.HIT, victim.place(), step);
    if (victim.health > 0 && victim.health <= damage) {
      victim.backIn = 2 * STEPS_PER_SECOND;
      score.knockouts++;
    }
    victim.health = Math.max(0, victim.health - damage);
  }

  void show(Kind kind, Point at, Step step) {
    step.once(() -> effects.accept(new Effect(kind, this, at))); // not again in a replay
  }
}

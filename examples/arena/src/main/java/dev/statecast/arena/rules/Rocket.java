package dev.statecast.arena.rules;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Its shooter sees it at once, and the server's rocket then takes the same object over. */
@Replicated
public class Rocket {
  private static final float SPEED = 11;

  @ReplicatedProperty public @Nullable Fighter shooter;
  @ReplicatedProperty public float x;
  @ReplicatedProperty public float y;
  @ReplicatedProperty public float heading;

  static Rocket from(Fighter shooter) {
    Rocket rocket = new Rocket();
    rocket.shooter = shooter;
    rocket.x = shooter.x;
    rocket.y = shooter.y;
    rocket.heading = shooter.aim;
    return rocket;
  }

  @Predicted
  void fly(Step step) {
    Point at = new Point(x, y).toward(heading, SPEED * step.seconds());
    x = at.x();
    y = at.y();
    if (shooter == null) { // its player has left
      step.despawn(this);
      return;
    }
    // A client has the walls, but only old news of the other fighters. A peer has all.
    Fighter victim = step.isAuthority() ? shooter.enemyAt(at, step) : null;
    if (victim != null) {
      shooter.hurt(victim, 50, step);
      step.despawn(this);
    } else if (Walls.cover(x, y)) {
      shooter.show(Effect.Kind.BLAST, at, step);
      step.despawn(this);
    }
  }

  /** Every property, exactly. */
  @Override
  public String toString() {
    return "Rocket" + List.of(shooter == null ? -1 : shooter.seat, x, y, heading);
  }
}

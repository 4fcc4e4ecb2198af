package dev.statecast.sample.actors;

import dev.statecast.World;
import dev.statecast.prediction.Step;
import dev.statecast.sample.data.Spot;

/**
 * Moves characters, a step at a time. A client runs this ahead of the server for its hero and pets,
 * so it uses nothing that their owner is not sent.
 */
public final class Walking {
  /** A chase ends this near its goal, which is within the reach of a blow. */
  private static final double ARMS_LENGTH = 1.5;

  private static final double HEEL = 2;
  private static final double STROLLING_PACE = 0.4;

  private Walking() {}

  /** Sends a living hero to the nearest spot of its zone, and ends its fight. */
  public static void send(Character hero, Spot goal, World world) {
    for (Zone zone : world.all(Zone.class)) {
      if (zone.name.equals(hero.zone) && hero.isAlive()) {
        hero.setOut(goal.inSquare(zone.size), Stance.WALKING);
        hero.target = null;
      }
    }
  }

  static void step(Character walker, Step step) {
    Character master = new Kin(step.world()).masterOf(walker);
    double stride = speed(walker) * step.seconds();
    if (master != null && master.mount == walker) {
      walker.halt(Stance.FOLLOWING);
      walker.putAt(master.zone, master.spot());
      walker.heading = master.heading;
    } else if (master != null && walker.target == null) {
      follow(walker, master, Math.max(stride, speed(master) * step.seconds()));
    } else if (walker.goal != null) {
      approach(walker, walker.goal, stride);
    }
  }

  private static void follow(Character pet, Character master, double stride) {
    boolean lags = pet.zone.equals(master.zone) && pet.distanceTo(master) > HEEL;
    pet.halt(lags ? Stance.FOLLOWING : Stance.WAITING);
    if (lags) {
      advance(pet, master.spot(), stride);
    }
  }

  private static void approach(Character walker, Spot goal, double stride) {
    if (walker.stance == Stance.CHASING && walker.spot().distanceTo(goal) <= ARMS_LENGTH) {
      return;
    }
    advance(walker, goal, walker.stance == Stance.PATROLLING ? STROLLING_PACE * stride : stride);
    if (walker.spot().equals(goal)) {
      walker.halt(Stance.WAITING);
    }
  }

  private static void advance(Character walker, Spot goal, double stride) {
    Spot here = walker.spot();
    if (!here.equals(goal)) {
      walker.heading = (float) here.headingTo(goal);
      walker.putAt(
          walker.zone, here.distanceTo(goal) <= stride ? goal : here.along(walker.heading, stride));
    }
  }

  /** In metres a second, on its mount if it has one. */
  private static double speed(Character character) {
    return (character.mount == null ? character : character.mount).speed.value / 10.0;
  }
}

package dev.statecast.sample.server;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Mind;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.Spot;

/** Decides what a creature does in one frame. All that it remembers is in the creature's mind. */
final class Brain {
  private static final double LEASH = 14;
  private static final double LOST = 24;
  private static final double STROLL = 8;
  private static final double FLEES_BELOW = 0.2;
  private static final int FRAMES_BETWEEN_LOOKS = 10;
  private static final int LONGEST_WAIT = GameState.frames(4);
  private static final int STRAY_LIFE = GameState.frames(60);

  private final Realm realm;
  private final Character me;
  private final Mind mind;

  Brain(Realm realm, Character me) {
    this.realm = realm;
    this.me = me;
    mind = me.mind;
  }

  void steer() {
    Character master = realm.kin.masterOf(me);
    if (master != null) {
      mind.home = null;
      mind.goal = null;
      mind.framesAstray = 0;
      serve(master);
    } else if (mind.home == null && ++mind.framesAstray > STRAY_LIFE) {
      realm.population.remove(me); // Or strays would fill the world.
    } else {
      roam();
    }
  }

  private void serve(Character master) {
    double distance = me.distanceTo(master);
    if (distance > LOST) {
      me.putAt(master.zone, master.spot());
    }
    if (master.mount == me || distance > LOST) {
      me.target = master.target;
      return;
    }
    me.target = distance > LEASH ? null : master.target != null ? master.target : me.target;
    Character enemy = realm.combat.enemyOf(me);
    // With no enemy, a pet's own steps keep it at heel.
    if (enemy != null) {
      realm.combat.fight(me, enemy);
    }
  }

  private void roam() {
    Mind.Home home = mind.home;
    boolean isFarFromHome =
        home != null && me.spot().distanceTo(home.centre()) > home.radius() + LEASH;
    if (isFarFromHome
        || (me.target != null && me.distanceTo(me.target) > LEASH + mind.aggressiveness)) {
      me.target = null;
    } else if (me.target == null && isBold() && realm.random.nextInt(FRAMES_BETWEEN_LOOKS) == 0) {
      me.target =
          realm
              .population
              .nearest(me, mind.aggressiveness, other -> realm.combat.mayAttack(me, other))
              .orElse(null);
    }
    Character enemy = realm.combat.enemyOf(me);
    if (enemy == null) {
      patrol();
    } else if (isBold()) {
      realm.combat.fight(me, enemy);
    } else {
      Spot away = me.spot().along(enemy.spot().headingTo(me.spot()), STROLL);
      me.setOut(realm.zones.inside(me.zone, away), Stance.FLEEING);
    }
  }

  private boolean isBold() {
    return mind.aggressiveness > 0 && me.health.fraction() >= FLEES_BELOW;
  }

  private void patrol() {
    if (mind.framesToWait > 0) {
      mind.framesToWait--;
      me.halt(Stance.WAITING);
      return;
    }
    if (mind.goal == null) {
      mind.goal = realm.zones.inside(me.zone, nextStop());
    }
    if (me.spot().equals(mind.goal)) {
      mind.goal = null;
      mind.framesToWait = 1 + realm.random.nextInt(LONGEST_WAIT);
    } else {
      me.setOut(mind.goal, Stance.PATROLLING);
    }
  }

  private Spot nextStop() {
    Mind.Home home = mind.home;
    Spot nearby = me.spot().within(STROLL, realm.random);
    return home == null || nearby.distanceTo(home.centre()) <= home.radius()
        ? nearby
        : home.centre().within(home.radius(), realm.random);
  }
}

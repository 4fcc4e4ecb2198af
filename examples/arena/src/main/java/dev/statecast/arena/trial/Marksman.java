package dev.statecast.arena.trial;

import dev.statecast.arena.net.Client;
import dev.statecast.arena.rules.Bot;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A player with perfect aim who, like a person, knows only the last picture. */
final class Marksman {
  private static final int STEPS_BETWEEN_SHOTS = 15;

  private final Bot legs = new Bot(-1);
  private final Random random = new Random(1);
  private final Map<Fighter, Point> lastPicture = new HashMap<>();
  private final List<Point> runners = new ArrayList<>();
  private Point me = new Point(0, 0);
  private int reloading;
  boolean armed;
  int shots;

  void look(Client client) {
    runners.clear();
    for (Fighter fighter : client.world.all(Fighter.class)) {
      Point now = client.drawn(fighter);
      Point before = lastPicture.put(fighter, now);
      if (client.world.isOwned(fighter)) {
        me = now;
      } else if (before != null && fighter.health > 0 && isStride(before.distanceTo(now))) {
        runners.add(now);
      }
    }
  }

  /** No two moves have the same aim, so the fighter's aim tells which one it has taken. */
  Move next() {
    Optional<Point> target =
        armed && --reloading <= 0 ? Bot.nearestInSight(me, runners) : Optional.empty();
    if (target.isEmpty()) {
      return legs.run(me, random.nextFloat(-3, 3), false, armed && random.nextInt(120) == 0);
    }
    shots++;
    reloading = STEPS_BETWEEN_SHOTS;
    return legs.run(me, me.angleTo(target.get()), true, false);
  }

  /** One who stands still is too easy, and one who jumps back to a start is not running. */
  private static boolean isStride(float distance) {
    return distance > 0.05f && distance < 1;
  }
}

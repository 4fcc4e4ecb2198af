package dev.statecast.tests.core;

import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Whenever the game can look, a client's actors are all as they were at the end of one tick. */
class WholeFramesTest {
  @Seeds
  void inEveryCallbackAndAfterEveryTick(int seed) {
    History.assertClientsOnlySeeWholeTicks(seed, (actor, serial) -> values(actor));
  }

  private static List<Object> values(CoreActor actor) {
    List<Object> values = new ArrayList<>(List.of(actor.getClass(), actor.x));
    if (actor instanceof CoreHero hero) {
      values.add(hero.health);
    } else if (actor instanceof CoreMatch match) {
      values.add(match.round);
    } else if (actor instanceof CoreSoldier soldier) {
      Collections.addAll(values, soldier.score, soldier.callSign, soldier.posture);
      Collections.addAll(values, soldier.gear.toString(), soldier.stash.toString());
    }
    return values;
  }
}

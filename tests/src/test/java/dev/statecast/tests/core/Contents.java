package dev.statecast.tests.core;

import dev.statecast.Replicator;
import dev.statecast.State;
import dev.statecast.World;
import java.util.HashMap;
import java.util.Map;

/** Every property of each actor of a {@link CoreGame}, as text by NetId. */
final class Contents {
  private Contents() {}

  static Map<Integer, String> of(World world) {
    Map<Integer, String> contents = new HashMap<>();
    add(world, CoreActor.class, CoreActorReplicator.get(), contents);
    add(world, CorePawn.class, CorePawnReplicator.get(), contents);
    add(world, CoreHero.class, CoreHeroReplicator.get(), contents);
    add(world, CoreMatch.class, CoreMatchReplicator.get(), contents);
    add(world, CoreSoldier.class, CoreSoldierReplicator.get(), contents);
    return contents;
  }

  private static <A, S extends State> void add(
      World world, Class<A> type, Replicator<A, S> layer, Map<Integer, String> contents) {
    for (A actor : world.all(type)) {
      S state = layer.newState();
      layer.fillEverything(actor, state, world);
      contents.merge(world.netId(actor), state.toString(), String::concat);
    }
  }
}

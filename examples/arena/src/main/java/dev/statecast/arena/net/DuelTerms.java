package dev.statecast.arena.net;

import dev.statecast.World;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The terms of a duel, and who dials whom. */
public record DuelTerms(int players, boolean mesh, int maxRollback) {
  /**
   * Returns each world's match. The first world hosts.
   *
   * @param listen makes a world reachable, and returns its address
   */
  public List<Match> open(List<World> worlds, Function<World, String> listen) {
    MatchOptions options =
        MatchOptions.of(Fighter.STEPS_PER_SECOND).withPlayers(players).withMaxRollback(maxRollback);
    List<Match> matches = new ArrayList<>(List.of(Match.host(worlds.get(0), options)));
    String host = listen.apply(worlds.get(0));
    List<String> guests = new ArrayList<>();
    for (World world : worlds.subList(1, players)) {
      matches.add(Match.join(world, world.connect(host)));
      if (mesh) {
        // A match sends its inputs over any link that two of its players have.
        guests.forEach(world::connect);
        guests.add(listen.apply(world));
      }
    }
    return matches;
  }

  public boolean isLockStep() {
    return maxRollback == 0;
  }

  public String describe() {
    return (mesh ? "in a mesh, " : "through a host, ")
        + (isLockStep() ? "lock-step" : "rollback limit " + maxRollback);
  }
}

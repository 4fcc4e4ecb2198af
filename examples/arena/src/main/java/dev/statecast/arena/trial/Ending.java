package dev.statecast.arena.trial;

import static java.util.stream.Collectors.joining;

import dev.statecast.arena.net.Peer;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.prediction.Match;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a match has ended for one peer.
 *
 * @param values the game's own fields, as a check that does not rest on the checksum
 * @param problem null if it has finished well
 */
public record Ending(
    long steps,
    long rollbacks,
    long replayedSteps,
    long waitedSteps,
    int inputDelay,
    int checksum,
    String knockouts,
    String values,
    @Nullable String problem) {
  public static Ending of(Peer peer) {
    Match match = peer.match;
    long steps = match.confirmedStep();
    List<Fighter> fighters = peer.world.all(Fighter.class);
    boolean finished = match.state() == Match.State.FINISHED;
    return new Ending(
        steps,
        match.rollbacks(),
        match.replayedSteps(),
        match.waitedSteps(),
        match.inputDelay(),
        steps == 0 ? 0 : match.checksum(steps),
        fighters.stream().map(each -> Integer.toString(each.score.knockouts)).collect(joining(":")),
        fighters + " " + peer.world.all(Rocket.class),
        peer.problem().orElse(finished ? null : "it has not finished"));
  }
}

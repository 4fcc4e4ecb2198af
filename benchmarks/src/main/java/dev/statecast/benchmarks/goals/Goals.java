package dev.statecast.benchmarks.goals;

import static dev.statecast.benchmarks.contenders.ContenderKind.BUILDERS;
import static dev.statecast.benchmarks.contenders.ContenderKind.COLYSEUS;
import static dev.statecast.benchmarks.contenders.ContenderKind.COLYSEUS_ROUNDED;
import static dev.statecast.benchmarks.contenders.ContenderKind.FLOOR;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST_100_PEERS;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST_ROUNDED;

import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.games.GameKind;
import dev.statecast.benchmarks.games.GamesRun;
import dev.statecast.benchmarks.workload.Mix;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What Statecast sets out to reach, judged by one run. */
final class Goals {
  /** Growth by less than one object in each frame is a buffer that grew once. */
  private static final int SMALLEST_OBJECT_BYTES = 16;

  private final Results results;

  private Goals(Results results) {
    this.results = results;
  }

  static List<Goal> of(Results results) {
    return new Goals(results).all();
  }

  private List<Goal> all() {
    LateJoin join = results.join();
    return List.of(
        faster(Case.SEND_TYPICAL, BUILDERS, 3),
        faster(Case.SEND_TYPICAL, COLYSEUS, 6),
        faster(Case.SEND_BUSY, BUILDERS, 4),
        faster(Case.SEND_BUSY, BUILDERS, 7),
        faster(Case.SEND_BUSY, COLYSEUS, 7),
        faster(Case.SEND_MANY, BUILDERS, 4),
        faster(Case.SEND_MANY, COLYSEUS, 7),
        Goal.atMost(
            4,
            Case.SEND_IDLE.label() + ": time over the floor's",
            1 / speed(Case.SEND_IDLE, FLOOR)),
        faster(Case.RECEIVE_TYPICAL, BUILDERS, 3),
        faster(Case.RECEIVE_TYPICAL, COLYSEUS, 3),
        faster(Case.RECEIVE_BUSY, BUILDERS, 3),
        faster(Case.RECEIVE_BUSY, COLYSEUS, 3),
        Goal.atLeast(
            1, "TypeScript, typical: speed vs Colyseus", results.decoders().speed(Mix.TYPICAL)),
        Goal.atLeast(1, "TypeScript, busy: speed vs Colyseus", results.decoders().speed(Mix.BUSY)),
        Goal.atLeast(1, "late joiner: sending speed vs Kryo", join.kryoSending() / join.sending()),
        Goal.atMost(
            2, "late joiner: slowest tick over the usual", join.slowestTick() / join.usualTick()),
        Goal.atMost(
            4, "late joiner: receiving time over Kryo's", join.receiving() / join.kryoReceiving()),
        Goal.atMost(
            2, "holdings: time over reading them once", results.games().holdingsOverFloor()),
        bytesAtMost(8_000, GameKind.TYPICAL),
        bytesAtMost(3_600, GameKind.TYPICAL_ROUNDED),
        bytesAtMost(1_500, GameKind.WALK),
        bytesAtMost(80, GameKind.LOG),
        Goal.atMost(0.75, "bytes, exact: share of Colyseus", bytes(STATECAST, COLYSEUS)),
        Goal.atMost(
            0.4, "bytes, to 0.01: share of exact Colyseus", bytes(STATECAST_ROUNDED, COLYSEUS)),
        Goal.below(
            1,
            "bytes, to 0.01: share of Colyseus at 16 bits",
            bytes(STATECAST_ROUNDED, COLYSEUS_ROUNDED)),
        Goal.below(SMALLEST_OBJECT_BYTES, "garbage: growth in bytes/frame", garbageGrowth()),
        Goal.atMost(300, "memory: bytes/actor", memory()));
  }

  private Goal faster(Case of, ContenderKind other, int times) {
    return Goal.atLeast(times, of.label() + ": speed vs " + other.label, speed(of, other));
  }

  private Goal bytesAtMost(int most, GameKind game) {
    return Goal.atMost(most, game.label + ": bytes/frame", results.games().frame(game).bytes());
  }

  private double speed(Case of, ContenderKind other) {
    return results.row(of, other).nanos() / results.row(of, STATECAST).nanos();
  }

  private double bytes(ContenderKind ours, ContenderKind other) {
    return results.row(Case.SEND_TYPICAL, ours).bytes()
        / results.row(Case.SEND_TYPICAL, other).bytes();
  }

  /**
   * The most that more actors, more changes, more peers or other kinds of values add, on either
   * side.
   */
  private double garbageGrowth() {
    double least = results.row(Case.SEND_FEW, STATECAST).garbage();
    DoubleStream games = results.games().frames().stream().mapToDouble(GamesRun.Frame::garbage);
    DoubleStream crowds =
        Stream.of(
                results.row(Case.SEND_BUSY, STATECAST),
                results.row(Case.SEND_MANY, STATECAST),
                results.row(Case.SEND_TYPICAL, STATECAST_100_PEERS),
                results.row(Case.RECEIVE_TYPICAL, STATECAST),
                results.row(Case.RECEIVE_BUSY, STATECAST))
            .mapToDouble(Row::garbage);
    return DoubleStream.concat(crowds, games).map(garbage -> garbage - least).reduce(0, Math::max);
  }

  /** Arrays grow in steps, so the size with the most to spare counts. */
  private double memory() {
    return results.footprints().stream()
        .filter(footprint -> footprint.contender() == STATECAST)
        .mapToDouble(Footprint::bytesPerActor)
        .max()
        .orElse(Double.NaN);
  }
}

package dev.statecast.benchmarks.prediction;

import dev.statecast.benchmarks.Alternation;
import java.util.List;

/** The whole tick of a client that predicts 100 runners, which its server may push in each step. */
final class Correction implements Alternation.Task, AutoCloseable {
  /** With the server's buffer, it has the client replay about ten steps. */
  private static final int ROUND_TRIP_MILLIS = 120;

  private final OwnedRunners game = new OwnedRunners(Rollback.ACTORS, ROUND_TRIP_MILLIS, false);
  private final long replayedBefore = game.simulation.replayedSteps();
  private final boolean pushes;
  private long ticks;

  Correction(boolean pushes) {
    this.pushes = pushes;
  }

  /** Prints the steps that a tick replays without pushes and with them, and then their figures. */
  public static void main(String[] args) {
    try (Correction foreseen = new Correction(false);
        Correction pushed = new Correction(true)) {
      String figures = Alternation.measure(List.of(foreseen, pushed));
      System.out.println(foreseen.replaysPerTick() + " " + pushed.replaysPerTick() + " " + figures);
    }
  }

  @Override
  public void prepare() {
    game.network.advance(OwnedRunners.STEP);
    if (pushes) {
      game.runners.forEach(runner -> runner.x -= 0.05f);
    }
    game.server.tick();
    ticks++;
  }

  @Override
  public void run() {
    game.client.tick();
  }

  double replaysPerTick() {
    return (double) (game.simulation.replayedSteps() - replayedBefore) / ticks;
  }

  @Override
  public void close() {
    game.close();
  }
}

package dev.statecast.benchmarks.games;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.goals.Markdown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a steady frame of each game costs. Games whose times are compared take turns in one JVM.
 *
 * @param floorNanos the time to read every value of the holdings once
 */
public record GamesRun(List<Frame> frames, double floorNanos) {
  private static final List<String> JVM =
      List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");

  /** One frame of a game. What was not measured is NaN. */
  public record Frame(GameKind game, double bytes, double nanos, double garbage) {}

  public static GamesRun measure() throws IOException, InterruptedException {
    List<Frame> frames = new ArrayList<>();
    measure(frames, GameKind.TYPICAL, GameKind.TYPICAL_ROUNDED);
    measure(frames, GameKind.WALK, GameKind.WALK_IN_VECTORS);
    double[] figures = measure(frames, GameKind.LOG, GameKind.HOLDINGS);
    return new GamesRun(frames, figures[figures.length - 2]);
  }

  private static double[] measure(List<Frame> frames, GameKind... games)
      throws IOException, InterruptedException {
    double[] figures = Program.measure(GameTick.class, JVM, (Object[]) games);
    for (int i = 0; i < games.length; i++) {
      int time = games.length + 2 * i;
      frames.add(new Frame(games[i], figures[i], figures[time], figures[time + 1]));
    }
    return figures;
  }

  public Frame frame(GameKind game) {
    return frames.stream()
        .filter(frame -> frame.game == game)
        .findFirst()
        .orElse(new Frame(game, Double.NaN, Double.NaN, Double.NaN));
  }

  public double holdingsOverFloor() {
    return frame(GameKind.HOLDINGS).nanos / floorNanos;
  }

  public String toMarkdown() {
    Markdown table = new Markdown(1, "game", "bytes/frame", "tick(), us", "garbage/frame", "ratio");
    for (Frame frame : frames) {
      table.add(
          frame.game.label,
          number(frame.bytes, 0),
          number(frame.nanos / 1e3, 1),
          number(frame.garbage, 0),
          ratio(frame));
    }
    return table.toString();
  }

  private String ratio(Frame frame) {
    return switch (frame.game) {
      case WALK_IN_VECTORS -> number(frame.nanos / frame(GameKind.WALK).nanos, 2) + " of walk";
      case HOLDINGS -> number(holdingsOverFloor(), 2) + " of reading once";
      default -> "-";
    };
  }
}

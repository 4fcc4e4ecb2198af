package dev.statecast.benchmarks.games;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;

/** One long list. In each frame its first line goes, and a new one is inserted in the middle. */
public final class Log implements Game {
  private static final int LINES = 500;

  /** One entry of the log. */
  public record Line(int number, String text) {}

  /** The one actor. */
  @Replicated
  public static class Logbook {
    @ReplicatedProperty public List<Line> lines = new ArrayList<>();
  }

  private final Logbook book = new Logbook();
  private int written;

  Log() {
    while (written < LINES) {
      book.lines.add(nextLine());
    }
  }

  @Override
  public List<Logbook> actors() {
    return List.of(book);
  }

  @Override
  public void advance() {
    book.lines.remove(0);
    book.lines.add(LINES / 2, nextLine());
  }

  private Line nextLine() {
    written++;
    return new Line(written, "line " + written);
  }
}

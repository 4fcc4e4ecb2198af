package dev.statecast.sample.client;

import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.Said;
import dev.statecast.sample.data.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The newest lines of chat, and of the server's notices. */
public final class Journal {
  private static final int MAX_LINES = 100;

  /** A notice has no audience. */
  public record Line(@Nullable Audience audience, String text) {}

  private final Deque<Line> lines = new ArrayDeque<>();

  /** Oldest first. */
  public List<Line> lines() {
    return List.copyOf(lines);
  }

  public void note(String text) {
    add(new Line(null, text));
  }

  void add(Said said) {
    String channel = "[" + Names.key(said.audience().name()) + "] ";
    add(new Line(said.audience(), channel + said.speaker() + ": " + said.text()));
  }

  private void add(Line line) {
    lines.addLast(line);
    if (lines.size() > MAX_LINES) {
      lines.removeFirst();
    }
  }
}

package dev.statecast.internal.environment;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Logger;

/** Reports each distinct thing that was skipped once, at the end of the game's call. */
public final class Warnings {
  /** Peers choose what is unknown, so past this many the rest go unreported. */
  private static final int MAX_DISTINCT = 1000;

  private final Set<String> seen = new HashSet<>();
  private final Deque<String> waiting = new ArrayDeque<>();
  private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

  public void addListener(Consumer<String> listener) {
    listeners.add(Objects.requireNonNull(listener));
  }

  public void add(String warning) {
    if (seen.size() < MAX_DISTINCT && seen.add(warning)) {
      waiting.add(warning);
    }
  }

  public void deliver(Failures failures) {
    for (String warning = waiting.poll(); warning != null; warning = waiting.poll()) {
      if (listeners.isEmpty()) {
        Logger.getLogger("dev.statecast").warning(warning);
      }
      for (Consumer<String> listener : listeners) {
        try {
          listener.accept(warning);
        } catch (Throwable thrown) {
          failures.add("the onWarning callback failed", thrown);
        }
      }
    }
  }
}

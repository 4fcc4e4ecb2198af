package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lent actors that have been asked back, and how long their borrowers have left. */
final class Recalls {
  /** The time counts from the tick that sends the recall, however late the game makes that. */
  private static final long NOT_STARTED = Long.MAX_VALUE;

  private final long timeoutNanos;
  private final Map<Entry, Long> deadlines = new LinkedHashMap<>();

  Recalls(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  void add(Entry root) {
    deadlines.putIfAbsent(root, NOT_STARTED);
  }

  void remove(Entry root) {
    deadlines.remove(root);
  }

  boolean isEmpty() {
    return deadlines.isEmpty();
  }

  List<Entry> removeOverdue(long nowNanos) {
    deadlines.replaceAll((root, deadline) -> Math.min(deadline, nowNanos + timeoutNanos));
    List<Entry> overdue = new ArrayList<>();
    deadlines.forEach(
        (root, deadline) -> {
          if (deadline < nowNanos || !root.isPresent()) {
            overdue.add(root);
          }
        });
    overdue.forEach(deadlines::remove);
    return overdue;
  }
}

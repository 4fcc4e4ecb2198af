package dev.statecast.internal.loan;

import dev.statecast.internal.state.ActorRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lent actors that have been asked back, and how long their borrowers have left. */
final class Recalls {
  /** The time counts from the tick that sends the recall, however late the game makes that. */
  private static final long NOT_STARTED = Long.MAX_VALUE;

  private final long timeoutNanos;
  private final Map<ActorRecord, Long> deadlines = new LinkedHashMap<>();

  Recalls(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  void add(ActorRecord root) {
    deadlines.putIfAbsent(root, NOT_STARTED);
  }

  void remove(ActorRecord root) {
    deadlines.remove(root);
  }

  boolean isRecalled(ActorRecord actor) {
    return actor.isDelegated && actor.root().isDelegated && deadlines.containsKey(actor.root());
  }

  boolean isEmpty() {
    return deadlines.isEmpty();
  }

  /** Those whose time is up. They count as recalled until they are {@linkplain #remove removed}. */
  List<ActorRecord> overdue(long nowNanos) {
    deadlines.keySet().removeIf(root -> !root.isPresent() || !root.isDelegated);
    deadlines.replaceAll((root, deadline) -> Math.min(deadline, nowNanos + timeoutNanos));
    List<ActorRecord> overdue = new ArrayList<>(deadlines.keySet());
    overdue.removeIf(root -> deadlines.getOrDefault(root, NOT_STARTED) >= nowNanos);
    return overdue;
  }
}

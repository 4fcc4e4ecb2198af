package dev.statecast.arena.trial;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The verdict on a duel. The host's ending is the first. */
public record Outcome(List<Ending> endings, boolean isLockStep) {
  public boolean passes() {
    return failure().isEmpty();
  }

  public String table() {
    StringBuilder table = new StringBuilder();
    table.append(
        row("", "steps", "rollbacks", "replayed", "waited", "delay", "checksum", "knockouts"));
    for (int i = 0; i < endings.size(); i++) {
      Ending end = endings.get(i);
      table.append(
          row(
              nameOf(i),
              end.steps(),
              end.rollbacks(),
              end.replayedSteps(),
              end.waitedSteps(),
              end.inputDelay(),
              String.format("%08x", end.checksum()),
              end.knockouts()));
    }
    String pass = isLockStep ? "no peer rolled back" : "there were rollbacks";
    String verdict =
        failure().map(why -> "fail: " + why).orElse("pass: " + pass + ", and all end equal");
    return table + String.format("verdict  %s%n", verdict);
  }

  Optional<String> failure() {
    Ending host = endings.get(0);
    for (int i = 0; i < endings.size(); i++) {
      Ending end = endings.get(i);
      if (end.problem() != null) {
        return Optional.of(nameOf(i) + ": " + end.problem());
      } else if (end.steps() != host.steps() || end.checksum() != host.checksum()) {
        return Optional.of(nameOf(i) + " ends with another step or checksum than the host");
      } else if (!end.values().equals(host.values())) {
        return Optional.of(nameOf(i) + " ends with other values than the host");
      }
    }
    boolean rolledBack = endings.stream().anyMatch(end -> end.rollbacks() > 0);
    if (isLockStep) {
      return rolledBack ? Optional.of("a peer rolled back in lock-step") : Optional.empty();
    }
    return rolledBack ? Optional.empty() : Optional.of("there was no rollback to test; add lag");
  }

  private static String nameOf(int peer) {
    return peer == 0 ? "host" : "guest " + peer;
  }

  private static String row(Object... cells) {
    return String.format(Locale.ROOT, "%-9s%-7s%-11s%-10s%-8s%-7s%-10s%s%n", cells);
  }
}

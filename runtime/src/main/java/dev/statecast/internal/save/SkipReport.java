package dev.statecast.internal.save;

import dev.statecast.internal.environment.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a load had no place for, and how often each thing came. */
final class SkipReport {
  private final Map<String, Integer> counts = new LinkedHashMap<>();

  /** How often something has been added that is a loss. */
  int lossCount;

  void add(String what) {
    add(what, 1);
  }

  void add(String what, int times) {
    lossCount++;
    counts.merge(what, times, Integer::sum);
  }

  /** Reports something that is no loss: the save did not hold it either. */
  void note(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  void addAll(SkipReport other) {
    lossCount += other.lossCount;
    other.counts.forEach((what, times) -> counts.merge(what, times, Integer::sum));
  }

  void warn(Warnings warnings) {
    counts.keySet().forEach(what -> warnings.add("a load skipped " + what));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    counts.forEach((what, n) -> lines.add(n == 1 ? what : what + " (" + n + " times)"));
    return lines;
  }
}

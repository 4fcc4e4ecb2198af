package dev.statecast.arena.trial;

import java.util.Locale;
import java.util.function.Function;

/**
 * What one trial measured. Delays are in frames, from an input to the fighter that has taken it.
 */
public record Figures(
    double meanDelay, int worstDelay, long corrections, long steps, int hits, int shots) {
  private static final String ROW = "%-17s%-13s%-25s%s%n";

  /** Every input shows in its own step, under 1% of steps are corrected, and 99% of shots hit. */
  public boolean meetTargets() {
    return worstDelay == 0 && corrections * 100 < steps && shots > 0 && hits * 100 >= shots * 99;
  }

  public static String table(Figures on, Figures off) {
    return String.format(ROW, "", "target", "prediction on", "off")
        + row("input delay", "0 frames", on, off, Figures::delay)
        + row("steps corrected", "under 1%", on, off, f -> share(f.corrections, f.steps))
        + row("shots that hit", "99% or more", on, off, f -> share(f.hits, f.shots))
        + row("verdict", "", on, off, figures -> figures.meetTargets() ? "pass" : "fail");
  }

  private static String row(
      String name, String target, Figures on, Figures off, Function<Figures, String> cell) {
    return String.format(ROW, name, target, cell.apply(on), cell.apply(off));
  }

  private String delay() {
    return String.format(Locale.ROOT, "mean %.1f, worst %d", meanDelay, worstDelay);
  }

  private static String share(long part, long whole) {
    double percent = 100.0 * part / Math.max(1, whole);
    return String.format(Locale.ROOT, "%.2f%% (%d of %d)", percent, part, whole);
  }
}

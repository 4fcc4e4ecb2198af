package dev.statecast.benchmarks.goals;

import java.time.Duration;

/** How long each case is measured, in each of its JVMs, and how many late joiners are timed. */
public record Pace(int forks, Duration warmUp, Duration measuring, int joins) {
  /** Two JVMs for each case, because the compiler does not decide alike in every one. */
  public static final Pace FULL =
      new Pace(2, Duration.ofMillis(1_500), Duration.ofMillis(1_200), 16);

  public static final Pace ROUGH = new Pace(1, Duration.ofMillis(300), Duration.ofMillis(200), 2);
}

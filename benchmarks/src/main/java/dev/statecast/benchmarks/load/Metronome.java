package dev.statecast.benchmarks.load;

import java.util.concurrent.locks.LockSupport;

/** Paces a loop at the plan's frame rate. A late frame does not make the next ones hurry. */
final class Metronome {
  private long next = System.nanoTime();

  private long last = next;
  private long longestGap;

  void forgetGaps() {
    last = System.nanoTime();
    longestGap = 0;
  }

  /** The longest time from one beat to the next. */
  long longestGapMillis() {
    return longestGap / 1_000_000;
  }

  void await() {
    next = Math.max(next + Plan.FRAME_NANOS, System.nanoTime());
    while (System.nanoTime() < next) {
      LockSupport.parkNanos(next - System.nanoTime());
    }
    longestGap = Math.max(longestGap, System.nanoTime() - last);
    last = System.nanoTime();
  }
}

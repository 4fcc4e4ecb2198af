package dev.statecast.benchmarks.load;

import java.util.concurrent.locks.LockSupport;

/** Paces a loop at the plan's frame rate. A late frame does not make the next ones hurry. */
final class Metronome {
  private long next = System.nanoTime();

  void await() {
    next = Math.max(next + Plan.FRAME_NANOS, System.nanoTime());
    while (System.nanoTime() < next) {
      LockSupport.parkNanos(next - System.nanoTime());
    }
  }
}

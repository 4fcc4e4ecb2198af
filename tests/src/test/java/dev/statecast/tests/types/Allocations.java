package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes that this thread allocates. */
final class Allocations {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocations() {}

  static long of(Runnable action) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    action.run();
    long after = THREADS.getCurrentThreadAllocatedBytes();
    // A JVM that does not count says -1.
    assertThat(before).isGreaterThan(0);
    return after - before;
  }
}

package dev.statecast.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Times several tasks in short turns, so that a machine's changing speed affects all alike. */
public final class Alternation {
  /** Something to time. */
  public interface Task {
    /** Untimed, before each run. */
    default void prepare() {}

    void run();

    /** Untimed, after each run. */
    default void finish() {}
  }

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long TURN_NANOS = 20_000_000;
  private static final int TURNS = 100;

  private Alternation() {}

  /**
   * A line of numbers: for each task, the nanoseconds and the garbage of a run in its median turn.
   */
  public static String measure(List<? extends Task> tasks) {
    double[][] figures = new double[2 * tasks.size()][TURNS];
    // The first pass warms up, and the second overwrites its figures.
    for (int turn = 0; turn < 2 * TURNS; turn++) {
      for (int i = 0; i < tasks.size(); i++) {
        takeTurn(tasks.get(i), figures[2 * i], figures[2 * i + 1], turn % TURNS);
      }
    }
    return Arrays.stream(figures)
        .map(turns -> String.valueOf(Arrays.stream(turns).sorted().toArray()[TURNS / 2]))
        .collect(Collectors.joining(" "));
  }

  private static void takeTurn(Task task, double[] nanos, double[] garbage, int turn) {
    long spent = 0;
    long allocated = 0;
    int runs = 0;
    for (long end = System.nanoTime() + TURN_NANOS; runs == 0 || System.nanoTime() < end; runs++) {
      task.prepare();
      long bytes = THREADS.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      task.run();
      spent += System.nanoTime() - start;
      allocated += THREADS.getCurrentThreadAllocatedBytes() - bytes;
      task.finish();
    }
    nanos[turn] = (double) spent / runs;
    garbage[turn] = (double) allocated / runs;
  }
}

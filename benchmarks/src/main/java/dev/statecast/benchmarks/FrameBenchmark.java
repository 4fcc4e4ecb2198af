package dev.statecast.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.statecast.benchmarks.contenders.Contender;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times one frame of one contender. Each case has its own JVM. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
// Without the pre-touch, a contender that allocates also pays for the first use of each page.
@Fork(
    value = 1,
    jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public class FrameBenchmark {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Param({"1000", "10000", "100000"})
  public int actors;

  @Param public Mix mix = Mix.TYPICAL;

  @Param("SEND")
  public Side side = Side.SEND;

  @Param({"FLOOR", "BUILDERS", "KRYO", "FORY", "STATECAST"})
  public ContenderKind contender = ContenderKind.FLOOR;

  private Workload workload;
  private Contender running;
  private long allocatedBefore;

  /** JMH reports each public field, summed over the measured iterations. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Traffic {
    public long bytes;
    public long frames;
  }

  /** What the timed frames allocate. JMH's profiler would add a receiver's sender to that. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Garbage {
    public long garbage;
  }

  /** Also runs the first frame, which carries the whole world and is no part of a steady state. */
  @Setup(Level.Trial)
  public void start() {
    workload = new Workload(actors, mix);
    running = contender.create(side, workload.characters());
    running.prepare();
    running.frame();
  }

  /** Untimed. The clock reads that this costs are small beside a frame of microseconds. */
  @Setup(Level.Invocation)
  public void changeFields() {
    workload.advance();
    running.prepare();
    allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
  }

  @Benchmark
  public void frame(Traffic traffic) {
    traffic.bytes += running.frame();
    traffic.frames++;
  }

  @TearDown(Level.Invocation)
  public void countGarbage(Garbage garbage) {
    garbage.garbage += THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
  }

  @TearDown(Level.Trial)
  public void stop() {
    running.close();
  }
}

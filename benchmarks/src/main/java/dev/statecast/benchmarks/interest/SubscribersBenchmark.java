package dev.statecast.benchmarks.interest;

import dev.statecast.benchmarks.FrameBenchmark.Traffic;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** 10,000 actors in the typical mix in one channel. More subscribers should add only copying. */
public class SubscribersBenchmark extends ServerBenchmark {
  @Param({"1", "1000"})
  public int subscribers;

  private final Workload workload = new Workload(10_000, Mix.TYPICAL);

  @Setup(Level.Trial)
  public void start() {
    connect(subscribers);
    workload.characters().forEach(world::spawn);
    tick(new Traffic());
  }

  @Setup(Level.Invocation)
  public void changeFields() {
    workload.advance();
  }

  @Benchmark
  public void frame(Traffic traffic) {
    tick(traffic);
  }
}

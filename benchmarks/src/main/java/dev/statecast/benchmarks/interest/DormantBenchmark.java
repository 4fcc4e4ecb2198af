package dev.statecast.benchmarks.interest;

import dev.statecast.benchmarks.FrameBenchmark.Traffic;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** 10,000 actors in the typical mix, with and without dormant props in the same channel. */
public class DormantBenchmark extends ServerBenchmark {
  /** So that no frame is past a receiver's limit. */
  private static final int PROPS_PER_FRAME = 10_000;

  @Param({"0", "1000000"})
  public int props;

  private final Workload workload = new Workload(10_000, Mix.TYPICAL);

  @Setup(Level.Trial)
  public void start() {
    connect(1);
    workload.characters().forEach(world::spawn);
    for (int i = 0; i < props; i++) {
      Actor prop = new Actor();
      world.spawn(prop);
      world.setDormant(prop, true);
      if (i % PROPS_PER_FRAME == 0) {
        tick(new Traffic());
      }
    }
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

package dev.statecast.benchmarks;

import dev.statecast.benchmarks.saves.Store;
import dev.statecast.benchmarks.saves.StoreKind;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
import org.openjdk.jmh.annotations.Warmup;

/** Times saving a crowd to memory and loading it from there, so that no disk is measured. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgs = {"-Xms4g", "-Xmx4g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public class SaveBenchmark {
  @Param({"100000", "1000000"})
  public int actors;

  @Param public StoreKind store = StoreKind.STATECAST;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private Store running;
  private byte[] saved;

  @Setup(Level.Trial)
  public void start() throws IOException {
    running = store.create(new Workload(actors, Mix.TYPICAL).characters());
    running.save(out);
    saved = out.toByteArray();
  }

  @Benchmark
  public int save() throws IOException {
    out.reset();
    running.save(out);
    return out.size();
  }

  @Benchmark
  public List<?> load() throws IOException {
    return running.load(new ByteArrayInputStream(saved));
  }
}

package dev.statecast.benchmarks;

import dev.statecast.World;
import dev.statecast.benchmarks.contenders.Sink;
import dev.statecast.benchmarks.workload.Backpack;
import java.util.ArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times a server's frame of 1,000 actors whose collections do not change, with one subscriber. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class UnchangedBenchmark {
  private static final int ACTORS = 1000;

  /** What each actor holds. */
  public enum Content {
    NOTHING,
    FORTY_INTS,
    TWENTY_RECORDS
  }

  @Param public Content content = Content.NOTHING;

  private World world;

  @Setup(Level.Trial)
  public void start() {
    Sink sink = new Sink(GameSchema.get());
    world = new World(GameSchema.get(), sink.serverOptions());
    for (int i = 0; i < ACTORS; i++) {
      world.spawn(backpack());
    }
    world.listen(Sink.URI_TEXT);
    sink.addPeer();
    world.tick();
  }

  private Backpack backpack() {
    Backpack backpack = new Backpack();
    if (content == Content.FORTY_INTS) {
      backpack.slots = IntStream.range(0, 40).toArray();
    } else if (content == Content.TWENTY_RECORDS) {
      backpack.items =
          new ArrayList<>(
              IntStream.range(0, 20).mapToObj(i -> new Backpack.Item("item " + i, i)).toList());
    }
    return backpack;
  }

  @Benchmark
  public void frame() {
    world.tick();
  }

  @TearDown(Level.Trial)
  public void stop() {
    world.close();
  }
}

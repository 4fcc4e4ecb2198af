package dev.statecast.benchmarks.interest;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.FrameBenchmark.Traffic;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.contenders.Sink;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A server whose peers' bytes are counted and dropped. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
public abstract class ServerBenchmark {
  private final Sink sink = new Sink(GameSchema.get());

  /** It has two connection ids, for a million NetIds. */
  final World world = new World(GameSchema.get(), sink.serverOptions().withConnectionIds(1, 2));

  private int peerCount;

  /** Opens connections. Call it before there are actors in the global channel. */
  final List<Connection> connect(int count) {
    world.listen(Sink.URI_TEXT);
    for (peerCount = 0; peerCount < count; peerCount++) {
      sink.addPeer();
      if (peerCount % 64 == 0) {
        world.tick();
      }
    }
    world.tick();
    return world.connections();
  }

  final void tick(Traffic traffic) {
    world.tick();
    traffic.bytes += sink.takeBytes();
    traffic.frames++;
  }

  /** A server that had lost its peers would look fast. */
  @TearDown(Level.Trial)
  public void stop() {
    int open = world.connections().size();
    world.close();
    if (open != peerCount) {
      throw new IllegalStateException(open + " of " + peerCount + " connections are open");
    }
  }
}

package dev.statecast.benchmarks.prediction;

import dev.statecast.World;
import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.contenders.Sink;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import dev.statecast.prediction.Simulation;
import java.util.List;
import java.util.function.Consumer;

/** A server's tick with 1,000 actors and one peer. Its clock moves on a step for each tick. */
final class RewindableTick implements Alternation.Task, AutoCloseable {
  private static final int ACTORS = 1000;

  private final Sink sink = new Sink(GameSchema.get());
  private final Workload workload;
  private final World world;
  private long nanos;

  RewindableTick(Mix mix, Consumer<World> setUp) {
    workload = new Workload(ACTORS, mix);
    world = new World(GameSchema.get(), sink.serverOptions().withClock(() -> nanos));
    setUp.accept(world);
    workload.characters().forEach(world::spawn);
    world.listen(Sink.URI_TEXT);
    sink.addPeer();
  }

  /** Prints the figures with no simulation, with one, and with one whose actors are rewindable. */
  public static void main(String[] args) {
    Mix mix = Mix.valueOf(args[0]);
    int rate = OwnedRunners.RATE;
    try (var plain = new RewindableTick(mix, world -> {});
        var stepping = new RewindableTick(mix, world -> Simulation.of(world, rate));
        var rewindable =
            new RewindableTick(mix, world -> Simulation.of(world, rate).rewindable(Actor.class))) {
      System.out.println(Alternation.measure(List.of(plain, stepping, rewindable)));
    }
  }

  @Override
  public void prepare() {
    nanos += OwnedRunners.STEP.toNanos();
    workload.advance();
  }

  @Override
  public void run() {
    world.tick();
  }

  /** A server that had lost its peer would look fast. */
  @Override
  public void close() {
    boolean wasServed = world.connections().size() == 1;
    world.close();
    if (!wasServed) {
      throw new IllegalStateException("the peer's connection has closed");
    }
  }
}

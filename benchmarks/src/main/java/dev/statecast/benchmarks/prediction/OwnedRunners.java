package dev.statecast.benchmarks.prediction;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A server on the testkit's network, and a client that holds one key down for its runners. */
final class OwnedRunners implements AutoCloseable {
  static final int RATE = 60;
  static final Duration STEP = Duration.ofNanos(1_000_000_000 / RATE + 1);

  final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  final World server = network.server();
  final World client = network.client(0);
  final Simulation simulation = Simulation.of(client, RATE);
  final List<Runner> runners;

  /** It returns once the client's pace has settled. */
  OwnedRunners(int count, int roundTripMillis, boolean datagrams) {
    Simulation.of(server, RATE);
    Runner.Move right = new Runner.Move(5, false);
    simulation.input(Runner.Move.class, () -> right);
    network.settle();
    network.setDatagrams(datagrams);
    network.setConditions(
        NetworkConditions.perfect().withDelay(Duration.ofMillis(roundTripMillis / 2)));
    runners = Stream.generate(Runner::new).limit(count).toList();
    for (Runner runner : runners) {
      server.spawn(runner);
      server.setOwner(runner, network.connectionTo(client));
    }
    play(10 * RATE);
  }

  void play(int steps) {
    for (int i = 0; i < steps; i++) {
      network.advance(STEP);
      network.tick();
    }
  }

  @Override
  public void close() {
    network.close();
  }
}

package dev.statecast.tests.prediction;

import dev.statecast.ClusterPlan;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;

/** A cluster whose land is split at x = 10, and a client of its western server. */
final class TwoServers implements AutoCloseable {
  final TestNetwork network =
      new TestNetwork(GameSchema.get(), WorldOptions.defaults().withConnectionId(1));
  final World west = network.server();
  final World east;
  final World client;

  TwoServers() {
    // The servers' clocks differ, as real ones do.
    network.advance(Duration.ofSeconds(3));
    east = network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
    ClusterPlan plan =
        ClusterPlan.withSecret("sixteen characters")
            .withServer(1, network.address(west))
            .withServer(2, network.address(east))
            .withRegion(1, "land", -100, -100, 10, 100)
            .withRegion(2, "land", 10, -100, 100, 100)
            .withSight(30);
    west.join(plan);
    east.join(plan);
    network.settle();
    client = network.addClient();
    network.settle();
  }

  @Override
  public void close() {
    network.close();
  }
}

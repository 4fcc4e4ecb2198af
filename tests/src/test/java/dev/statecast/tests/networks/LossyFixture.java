package dev.statecast.tests.networks;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;

/** A server and one client, {@code a}, on a network that starts out perfect. */
abstract class LossyFixture {
  static final Duration FRAME = Duration.ofMillis(50);
  static final NetworkConditions PERFECT = NetworkConditions.perfect();

  final TestNetwork network;
  final World server;
  final World a;

  /** The client's end of the connection, and the server's. */
  final Connection up;

  final Connection down;

  LossyFixture(WorldOptions options) {
    network = new TestNetwork(GameSchema.get(), options);
    server = network.server();
    a = network.addClient();
    network.settle();
    up = network.connection(a, server);
    down = network.connectionTo(a);
  }

  @AfterEach
  final void closeNetwork() {
    network.close();
  }

  final NetUnit spawn() {
    NetUnit unit = new NetUnit();
    server.spawn(unit);
    return unit;
  }

  final NetUnit replicaOf(NetUnit unit) {
    return a.find(server.netId(unit), NetUnit.class);
  }

  final void playFrames(int count) {
    for (int i = 0; i < count; i++) {
      network.advance(FRAME);
      network.tick();
    }
  }

  final void settleAndCheck() {
    network.settle();
    network.assertConverged();
  }
}

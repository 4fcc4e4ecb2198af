package dev.statecast.tests.cluster;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a fresh cluster, which must have converged when it ends. */
abstract class OnThreeServers {
  final ThreeServers three = new ThreeServers();
  final TestNetwork network = three.network;
  final World west = three.server(1);
  final World east = three.server(3);

  @AfterEach
  void converges() {
    try (three) {
      three.assertConverges();
    }
  }
}

package dev.statecast.tests.cluster;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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

  static byte[] save(World world) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    world.saveAll(out);
    return out.toByteArray();
  }

  static LoadResult load(World world, byte[] save) throws IOException {
    return world.load(new ByteArrayInputStream(save));
  }
}

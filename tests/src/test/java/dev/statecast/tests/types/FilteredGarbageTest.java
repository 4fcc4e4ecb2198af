package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FilteredGarbageTest {
  private static final int ANTS = 10_000;
  private static final int CLIENTS = 20;

  @Replicated
  static class Ant {
    @ReplicatedProperty int steps;
  }

  @Test
  void aFilteredClientTakesMemoryOnlyForWhatItSees() {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      World server = network.server();
      List<Ant> ants = IntStream.range(0, ANTS).mapToObj(i -> new Ant()).toList();
      ants.forEach(server::spawn);
      server.onConnection(client -> client.setFilter(actor -> actor == ants.get(0)));
      network.addClient();
      network.settle();
      allocatedByMoving(ants, network);
      IntStream.range(0, CLIENTS).forEach(i -> network.addClient());
      network.settle();

      // A delta of each ant would take 8 bytes.
      assertThat(allocatedByMoving(ants, network)).isLessThan(2L * ANTS * CLIENTS);
      for (World client : network.clients()) {
        assertThat(client.all(Ant.class).get(0).steps).isEqualTo(ants.get(0).steps);
      }
    }
  }

  private static long allocatedByMoving(List<Ant> ants, TestNetwork network) {
    long bytes = 0;
    for (int frame = 0; frame < 5; frame++) {
      ants.forEach(ant -> ant.steps++);
      bytes += Allocations.of(network.server()::tick);
      network.settle();
    }
    return bytes;
  }
}

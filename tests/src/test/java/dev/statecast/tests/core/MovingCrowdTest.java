package dev.statecast.tests.core;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows whose floats change alike are encoded together, with keys of every length. */
class MovingCrowdTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 511, 512, 4096, 8191})
  void everyMoverGetsItsOwnValues(int connectionId) {
    try (TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withConnectionId(connectionId))) {
      World server = network.server();
      List<Channel> channels = List.of(server.global(), server.channel("other"));
      network.addClient();
      network.addClient(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(false));
      network.settle();
      server.connections().forEach(channels.get(1)::subscribe);
      Random random = new Random(connectionId);
      List<CoreActor> crowd = new ArrayList<>();
      for (int tick = 0; tick < 12; tick++) {
        for (int i = 0; tick % 3 == 0 && i < 150; i++) {
          crowd.add(new CoreActor());
          server.spawn(crowd.get(crowd.size() - 1), channels.get(i / 100));
        }
        for (CoreActor actor : crowd) {
          actor.x = random.nextInt(10) == 0 ? actor.x : random.nextFloat();
          actor.y = tick % 2 == 0 ? actor.y : random.nextFloat();
        }
        network.tick();
        network.assertConverged();
      }
    }
  }
}

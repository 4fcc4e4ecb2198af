package dev.statecast.tests.prediction;

import dev.statecast.World;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A client's history gives a setter a new object, as a frame does. */
class PredictedAccessorsTest {
  @Replicated
  static class CoinPicker {
    private final List<Integer> coins = new ArrayList<>();

    @ReplicatedProperty
    List<Integer> getCoins() {
      return coins;
    }

    void setCoins(List<Integer> others) {
      coins.clear();
      coins.addAll(others);
    }

    @Predicted
    void pick(Pad input, Step step) {
      coins.add(input.serial());
    }
  }

  @Test
  void aSetterThatCopiesIntoItsOwnList() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      network.settle();
      World server = network.server();
      Simulation.of(server, 60);
      Simulation client = Simulation.of(network.client(0), 60);
      client.input(Pad.class, () -> Pad.RIGHT);
      SyncTest sync = SyncTest.of(client);
      CoinPicker picker = new CoinPicker();
      server.spawn(picker);
      server.setOwner(picker, network.connectionTo(network.client(0)));
      for (int frame = 0; frame < 60; frame++) {
        network.advance(Match.FRAME);
        network.tick();
      }
      sync.assertInSync();
    }
  }
}

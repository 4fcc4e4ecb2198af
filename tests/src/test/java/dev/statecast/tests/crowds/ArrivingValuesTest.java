package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A new replica's plain properties are written in one loop, which its setters can disturb. */
class ArrivingValuesTest {
  @Replicated(name = "CrowdDial")
  static class Dial {
    Runnable onSecond = () -> {};
    private int first;
    private int second;
    @ReplicatedProperty int third;

    @ReplicatedProperty
    int getFirst() {
      return first;
    }

    void setFirst(int value) {
      if (value < 0) {
        throw new IllegalArgumentException("negative");
      }
      first = value;
    }

    @ReplicatedProperty
    int getSecond() {
      return second;
    }

    void setSecond(int value) {
      onSecond.run();
      second = value;
    }
  }

  @Test
  void aSetterThatThrowsOrMovesRowsLeavesTheOtherValuesOfANewReplicaRight() {
    TestNetwork network = new TestNetwork(GameSchema.get());
    World server = network.server();
    World joiner = network.addClient();
    network.settle();
    Dial dial = new Dial();
    dial.first = -1;
    dial.second = 2;
    dial.third = 3;
    joiner.factory(
        Dial.class,
        () -> {
          Dial made = new Dial();
          made.onSecond = () -> joiner.spawn(new Dial(), joiner.channel("local"));
          return made;
        },
        freed -> {});

    server.spawn(dial);
    assertThrows(ReplicationException.class, network::tick);

    Dial replica = joiner.find(server.netId(dial), Dial.class);
    assertThat(List.of(replica.first, replica.second, replica.third))
        .containsExactly(0, 2, 3)
        .inOrder();
    network.close();
  }

  @Test
  void aSetterThatRevertsAnotherReplicaLeavesTheOtherValuesOfANewOneRight() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      World server = network.server();
      World client = network.client(0);
      int olderId = server.spawn(new Dial());
      network.settle();
      Dial older = client.find(olderId, Dial.class);
      client.factory(
          Dial.class,
          () -> {
            Dial made = new Dial();
            made.onSecond = () -> client.revert(older);
            return made;
          });
      Dial dial = new Dial();
      dial.third = 3;

      server.spawn(dial);
      network.settle();

      assertThat(client.find(server.netId(dial), Dial.class).third).isEqualTo(3);
    }
  }
}

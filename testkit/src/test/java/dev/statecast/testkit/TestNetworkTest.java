package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TestNetworkTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);
  private final Unit unit = new Unit();
  private final int id = server.spawn(unit);

  @BeforeEach
  void settle() {
    network.settle();
  }

  @Test
  void aChangeArrivesInOneTickAndIsRecorded() {
    List<byte[]> sent = network.record(client);
    long before = network.connectionTo(client).bytesSent();
    unit.health = 5;
    network.tick();
    assertThat(client.find(id, Unit.class).health).isEqualTo(5);
    assertThat(sent).hasSize(1);
    assertThat(before + sent.get(0).length).isEqualTo(network.connectionTo(client).bytesSent());
  }

  @Test
  void aStalledClientReadsNothingUntilItResumes() {
    network.stall(client);
    unit.health = 5;
    network.settle();
    assertThat(client.find(id, Unit.class).health).isEqualTo(0);
    network.resume(client);
    network.settle();
    assertThat(client.find(id, Unit.class).health).isEqualTo(5);
  }

  @Test
  void aCutEndsBothSidesAndTheClientCanDialAgain() {
    Connection connection = network.connectionTo(client);
    network.cut(client);
    network.settle();
    assertThat(connection.closeReason()).contains("cut");
    assertThat(client.all(Unit.class)).isEmpty();
    assertThrows(IllegalStateException.class, () -> network.connectionTo(client));
    network.link(client, server);
    network.settle();
    assertThat(client.all(Unit.class)).hasSize(1);
  }

  @Test
  void timeoutsRunOnTheVirtualClock() {
    network.stall(server);
    Connection late =
        network.link(network.addWorld("late", GameSchema.get(), WorldOptions.defaults()), server);
    network.settle();
    assertThat(late.state()).isEqualTo(Connection.State.CONNECTING);
    network.advance(Duration.ofSeconds(11));
    network.settle();
    assertThat(late.closeReason()).contains("handshake");
  }

  @Test
  void settlingFailsIfChangesNeverStop() {
    client.onUpdate(Unit.class, replica -> unit.health++);
    unit.health++;
    assertThat(assertThrows(AssertionError.class, network::settle))
        .hasMessageThat()
        .contains("still busy: [the server, client 0]");
  }

  @Test
  void aMeshIsCheckedLinkByLink() {
    World east =
        network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(100));
    Unit eastern = new Unit();
    int easternId = east.spawn(eastern);
    network.link(client, east);
    network.settle();
    network.assertConverged();
    client.find(easternId, Unit.class).name = "x";
    assertThat(assertThrows(AssertionError.class, network::assertConverged))
        .hasMessageThat()
        .contains("null on east and \"x\" on client 0");
    network.cut(client, east);
    network.settle();
    assertThat(client.all(Unit.class)).hasSize(1);
  }

  @Test
  void aClosedWorldIsLeftAlone() {
    client.close();
    network.settle();
    network.assertConverged();
    assertThat(server.connections()).isEmpty();
  }
}

package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.core.CoreActor;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeartbeatTest {
  private final Worlds worlds = new Worlds();
  private final TestNetwork network = worlds.network;
  private final World server = worlds.server;

  @AfterEach
  void close() {
    worlds.close();
  }

  @Test
  void anIdleConnectionStaysOpenForFewBytes() {
    World client = worlds.join();
    Connection connection = network.connectionTo(client);
    long before = connection.bytesSent();
    worlds.run(Duration.ofMinutes(2), server, client);

    assertThat(connection.state()).isEqualTo(Connection.State.OPEN);
    assertThat((connection.bytesSent() - before) / 120).isLessThan(32);
  }

  @Test
  void aSilentPeerTimesOutAndLearnsWhy() {
    World client = worlds.join();
    Connection toClient = network.connectionTo(client);
    Connection toServer = client.connections().get(0);
    worlds.run(Duration.ofSeconds(29), server);
    assertThat(toClient.closeReason()).isNull();

    worlds.run(Duration.ofSeconds(2), server);
    client.tick();
    assertThat(toClient.closeReason())
        .isEqualTo("timed out: nothing came for 30000 ms (Limits.timeout)");
    assertThat(toServer.closeReason()).isEqualTo(toClient.closeReason());
  }

  @Test
  void aPauseOfTheWorldsOwnTimesNobodyOut() {
    World client = worlds.join();
    network.advance(Duration.ofHours(1));
    worlds.run(Duration.ofSeconds(1), server, client);

    assertThat(server.connections()).hasSize(1);
    assertThat(client.connections()).hasSize(1);
  }

  @Test
  void theRoundTripAndTheServersClockAreLearned() {
    network.advance(Duration.ofSeconds(1234));
    World client = worlds.join();
    // Each message waits 20 ms for the other side's tick.
    for (int i = 0; i < 1000; i++) {
      network.advance(Duration.ofMillis(20));
      (i % 2 == 0 ? server : client).tick();
    }
    Connection toServer = client.connections().get(0);

    assertThat(toServer.rttMillis()).isWithin(1).of(40);
    assertThat(server.counters().rttMillis()).isWithin(1).of(40);
    assertThat(server.timeMillis() - client.timeMillis()).isWithin(1).of(1_234_000);
    assertThat(toServer.remoteTimeMillis()).isWithin(1).of(server.timeMillis());
  }

  @ParameterizedTest
  @CsvSource({"0, 50, 16", "75, 50, 16", "75, 7, 230", "75, 333, 100"})
  void theNetworksRoundTripAndTheClockDoNotDependOnTheTicks(
      int delay, int serverPeriod, int clientPeriod) {
    network.advance(Duration.ofSeconds(1234));
    World client = worlds.join();
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(delay)));
    for (int millis = 1; millis <= 40_000; millis++) {
      network.advance(Duration.ofMillis(1));
      if (millis % serverPeriod == 0) {
        server.tick();
      }
      if (millis % clientPeriod == 0) {
        client.tick();
      }
    }
    Connection toServer = client.connections().get(0);

    assertThat(toServer.rttMillis()).isGreaterThan(2.0 * delay + 5);
    assertThat(toServer.networkRttMillis()).isWithin(0.1).of(2 * delay);
    assertThat(server.counters().networkRttMillis()).isWithin(0.1).of(2 * delay);
    assertThat(toServer.remoteTimeMillis()).isWithin(0.1).of(server.timeMillis());
  }

  @Test
  void aPeerOverItsBudgetStillHearsHeartbeats() {
    World client = worlds.join();
    network.connectionTo(client).setBudget(1);
    for (int i = 0; i < 100; i++) {
      server.spawn(new CoreActor());
    }
    worlds.run(Duration.ofMinutes(1), server, client);

    assertThat(client.connections()).hasSize(1);
  }
}

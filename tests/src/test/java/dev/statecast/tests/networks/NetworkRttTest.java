package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NetworkRttTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aLongTickAddsNothingToTheNetworksRoundTrip() {
    World client = network.addClient();
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
    // This runs inside the tick, before the heartbeat is sent.
    server.on(NetNote.class, (from, note) -> network.advance(Duration.ofMillis(9)));
    for (int millis = 1; millis <= 40_000; millis++) {
      network.advance(Duration.ofMillis(1));
      if (millis % 50 == 0) {
        server.tick();
      }
      if (millis % 43 == 0) {
        client.sendToAll(new NetNote(millis));
        client.tick();
      }
    }

    assertThat(client.counters().rttMillis()).isGreaterThan(180.0);
    assertThat(client.counters().networkRttMillis()).isWithin(0.1).of(150);
    assertThat(server.counters().networkRttMillis()).isWithin(0.1).of(150);
  }
}

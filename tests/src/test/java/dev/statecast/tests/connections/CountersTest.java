package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.core.CoreActor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountersTest {
  private final Worlds worlds = new Worlds();
  private final TestNetwork network = worlds.network;
  private final World server = worlds.server;
  private final World client = worlds.join();

  @AfterEach
  void close() {
    worlds.close();
  }

  @Test
  void bothEndsCountTheSameAndTheWorldKeepsClosedConnections() {
    World other = worlds.join();
    server.spawn(new CoreActor());
    network.settle();
    Connection sending = network.connectionTo(client);
    Connection receiving = client.connections().get(0);

    assertThat(sending.messagesSent()).isGreaterThan(1);
    assertThat(receiving.messagesReceived()).isEqualTo(sending.messagesSent());
    assertThat(receiving.bytesReceived()).isEqualTo(sending.bytesSent());
    assertThat(receiving.receiveNanos()).isGreaterThan(0);
    assertThat(sending.sendNanos()).isAtMost(server.counters().sendNanos());
    assertThat(server.counters().diffNanos()).isGreaterThan(0);

    sending.close("done");
    network.settle();
    assertThat(server.counters().bytesSent())
        .isEqualTo(sending.bytesSent() + network.connectionTo(other).bytesSent());
  }

  @Test
  void theQueueGrowsWhileAPeerDoesNotRead() {
    network.stall(client);
    server.sendToAll(new Worlds.Note("x".repeat(5000), null));
    network.tick();

    assertThat(network.connectionTo(client).queuedBytes()).isGreaterThan(5000);
    assertThat(server.counters().queuedBytes())
        .isEqualTo(network.connectionTo(client).queuedBytes());
  }

  @Test
  void theFlightRecorderGetsAnEventForEachTick(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("ticks.jfr");
    long bytesBefore = server.counters().bytesSent();
    long ticksBefore = server.counters().ticks();
    try (Recording recording = new Recording()) {
      recording.enable("dev.statecast.Tick");
      recording.start();
      server.spawn(new CoreActor());
      worlds.run(Duration.ofMillis(150), server);
      recording.stop();
      recording.dump(file);
    }
    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    events.removeIf(event -> !event.getEventType().getName().equals("dev.statecast.Tick"));

    assertThat(events).hasSize(3);
    assertThat(server.counters().ticks() - ticksBefore).isEqualTo(3);
    assertThat(events.stream().mapToLong(event -> event.getLong("bytesSent")).sum())
        .isEqualTo(server.counters().bytesSent() - bytesBefore);
  }
}

package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.micrometer.Readings.counts;
import static dev.statecast.micrometer.Readings.value;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.TestNetwork;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoomMetricsTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();
  private final RoomServer rooms = RoomServer.of(server);
  private final RoomKind<Runner> duel = rooms.define("duel", 2, Runner::new);
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @BeforeEach
  void bind() {
    new RoomMetrics(rooms).bindTo(registry);
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void roomsAndPlayersAreCountedByKind() {
    rooms.define("race", 8, Runner::new);
    for (String kind : List.of("duel", "duel", "duel", "race")) {
      join(kind);
    }
    assertThat(value(registry, "rooms.open", "kind", "duel")).isEqualTo(2);
    assertThat(value(registry, "rooms.players", "kind", "duel")).isEqualTo(3);
    assertThat(value(registry, "rooms.players", "kind", "race")).isEqualTo(1);

    duel.rooms().get(0).close("time is up");
    network.client(3).close();
    network.settle();

    assertThat(value(registry, "rooms.open", "kind", "duel")).isEqualTo(1);
    assertThat(value(registry, "rooms.players", "kind", "duel")).isEqualTo(1);
    assertThat(counts(registry, "rooms.opened")).containsExactly("duel", 2, "race", 1);
    assertThat(counts(registry, "rooms.ended")).containsExactly("closed duel", 1, "empty race", 1);
  }

  @Test
  void aRoomWhoseCodeThrowsHasFailed() {
    duel.onTick(room -> room.state().divide(0));
    duel.create(Map.of());

    assertThrows(ReplicationException.class, network::tick);
    network.settle();

    assertThat(counts(registry, "rooms.ended")).containsExactly("failed duel", 1);
  }

  @Test
  void aKindThatAClientMakesUpIsRefusedAndNoTag() {
    int meters = registry.getMeters().size();
    join("made up");
    join("another");

    assertThat(counts(registry, "rooms.refusals")).containsExactly("unknown_kind", 2);
    assertThat(registry.getMeters()).hasSize(meters);
  }

  @Test
  void aKindThatIsDefinedLaterIsFoundWithItsPastAndGoesWithTheWorld() {
    Ticks.play(network, 3);
    rooms.define("late", 2, Runner::new).create(Map.of()).close("at once");
    Ticks.play(network, 1);

    assertThat(counts(registry, "rooms.ended")).containsExactly("closed late", 1);
    server.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  private void join(String kind) {
    CompletableFuture<?> answer = RoomClient.of(network.addClient()).joinOrCreate(kind);
    network.settle();
    assertThat(answer.isDone()).isTrue();
  }
}

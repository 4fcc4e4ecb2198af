package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an honest client sends in one tick is spread over frames, and arrives. */
class BurstsTest {
  @ParameterizedTest
  @CsvSource({"80, 65536", "400, 65536", "20, 1000000", "25000, 0"})
  void chunksArriveWholeAndInOrder(int count, int size) {
    assertArrive(Limits.defaults(), count, size);
  }

  @Test
  void soTheyDoAtAServerWithLowerLimits() {
    Limits low =
        Limits.defaults()
            .withMaxClientFrameBytes(5000)
            .withMaxCallsPerClientFrame(7)
            .withMaxClientMessagesPerSecond(100)
            .withMaxClientBytesPerSecond(30_000);
    assertArrive(low, 100, 2000);
    assertArrive(low, 500, 0);
  }

  private static void assertArrive(Limits limits, int count, int size) {
    try (Worlds worlds = new Worlds(limits)) {
      List<Integer> arrived = indexesAt(worlds.server);
      World client = worlds.join();
      sendChunks(client, count, size);
      worlds.run(Duration.ofSeconds(12), client, worlds.server);
      assertThat(arrived).isEqualTo(IntStream.range(0, count).boxed().toList());
      assertThat(client.connections()).hasSize(1);
    }
  }

  @Test
  void aBurstBeforeTheHandshakeArrives() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> arrived = indexesAt(worlds.server);
      sendChunks(worlds.network.addClient(), 300, 65_536);
      worlds.network.settle();
      assertThat(arrived).hasSize(300);
    }
  }

  @Test
  void aBurstBeforeACloseArrives() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> arrived = indexesAt(worlds.server);
      World client = worlds.join();
      sendChunks(client, 80, 65_536);
      client.close();
      worlds.network.settle();
      assertThat(arrived).hasSize(80);
    }
  }

  @Test
  void valuesThatGrowAsTheyAreDecodedAreSpreadToo() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> sizes = new ArrayList<>();
      worlds.server.on(Guest.Selection.class, (from, event) -> sizes.add(event.tiles().size()));
      World client = worlds.join();
      List<Guest.Tile> blanks = Collections.nCopies(10_000, new Guest.Tile(0, 0));
      for (int i = 0; i < 30; i++) {
        client.sendToServer(new Guest.Selection(blanks));
      }
      worlds.network.settle();
      assertThat(sizes).hasSize(30);
    }
  }

  @Test
  void aCallThatCanNeverArriveThrowsAndTheConnectionStays() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxClientFrameBytes(5000))) {
      int id = worlds.server.spawn(new Guest());
      World client = worlds.join();
      Connection link = client.connections().get(0);
      assertThat(assertThrows(IllegalArgumentException.class, () -> sendChunks(client, 1, 5000)))
          .hasMessageThat()
          .containsMatch("Chunk.*send it in parts");
      assertThrows(
          IllegalArgumentException.class,
          () -> ConnectionsGuestRpc.paint(client, client.find(id, Guest.class), Guest.tiles(2000)));
      worlds.network.settle();
      assertThat(link.closeReason()).isNull();
    }
  }

  @Test
  void unreliableInputGetsThroughBesideABurst() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> chunks = indexesAt(worlds.server);
      List<Guest.Input> inputs = new ArrayList<>();
      worlds.server.on(Guest.Input.class, (from, input) -> inputs.add(input));
      World client = worlds.join();
      sendChunks(client, 32, 65_536);
      for (int frame = 0; frame < 20; frame++) {
        client.sendToServer(new Guest.Input(frame));
        worlds.run(Duration.ofMillis(50), client, worlds.server);
      }
      assertThat(chunks).hasSize(32);
      assertThat(inputs).hasSize(20);
    }
  }

  @Test
  void aClientThatTicksRarelySendsMoreInEachFrame() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> arrived = indexesAt(worlds.server);
      World client = worlds.join();
      for (int frame = 0; frame < 30; frame++) {
        sendChunks(client, 3, 100_000);
        worlds.run(Duration.ofMillis(50), client, worlds.server);
        worlds.run(Duration.ofMillis(50), worlds.server);
      }
      assertThat(arrived.size()).isAtLeast(87);
    }
  }

  @Test
  void aLastCallAfterABurstRunsBeforeItsActorGoes() {
    try (Worlds worlds = new Worlds()) {
      List<Integer> arrived = indexesAt(worlds.server);
      worlds.server.accept(Guest.class);
      World client = worlds.join();
      Guest own = new Guest();
      int id = client.spawn(own);
      worlds.network.settle();
      Guest replica = worlds.server.find(id, Guest.class);

      sendChunks(client, 20, 65_536);
      ConnectionsGuestRpc.wave(client, own);
      client.despawn(own);
      worlds.network.settle();

      assertThat(arrived).hasSize(20);
      assertThat(replica.slots[1]).isEqualTo(1);
    }
  }

  @Test
  void newActorsThatFillSeveralFramesArriveWithTheirFamiliesAndCalls() {
    try (Worlds worlds = new Worlds()) {
      World server = worlds.server;
      server.accept(Guest.class);
      World client = worlds.join();
      Guest older = new Guest();
      client.spawn(older);
      worlds.network.settle();
      List<Guest> gone = new ArrayList<>();
      List<Guest> orphans = new ArrayList<>();
      server.onDespawn(Guest.class, guest -> gone.add(guest));
      server.onSpawn(
          Guest.class,
          guest -> {
            if (guest.friend != null && server.parent(guest) == null) {
              orphans.add(guest);
            }
          });

      List<Guest> guests = new ArrayList<>();
      for (int i = 0; i < 120; i++) {
        Guest guest = new Guest();
        guest.motto = "x".repeat(65_536);
        client.spawn(guest);
        guests.add(guest);
      }
      guests.get(0).friend = older;
      client.setParent(guests.get(0), guests.get(100));
      client.setParent(older, guests.get(90));
      ConnectionsGuestRpc.wave(client, guests.get(119));
      client.tick();
      ConnectionsGuestRpc.wave(client, guests.get(118));
      client.despawn(guests.get(117));
      worlds.network.settle();

      worlds.network.assertConverged();
      assertThat(server.all(Guest.class)).hasSize(120);
      assertThat(server.all(Guest.class).stream().mapToInt(each -> each.slots[1]).sum())
          .isEqualTo(2);
      assertThat(server.netId(server.parent(server.find(client.netId(older), Guest.class))))
          .isEqualTo(client.netId(guests.get(90)));
      assertThat(gone).isEmpty();
      assertThat(orphans).isEmpty();
    }
  }

  @Test
  void stateThatChangesFasterThanTheRateIsMerged() {
    try (Worlds worlds = new Worlds()) {
      worlds.server.accept(Guest.class);
      World client = worlds.join();
      Guest own = new Guest();
      int id = client.spawn(own);
      for (int frame = 0; frame < 80; frame++) {
        own.motto = frame + "x".repeat(600_000);
        worlds.run(Duration.ofMillis(50), client, worlds.server);
      }
      worlds.network.settle();
      assertThat(worlds.server.find(id, Guest.class).motto).startsWith("79x");
    }
  }

  static List<Integer> indexesAt(World world) {
    List<Integer> indexes = new ArrayList<>();
    world.on(Guest.Chunk.class, (from, chunk) -> indexes.add(chunk.index()));
    return indexes;
  }

  static void sendChunks(World client, int count, int size) {
    for (int i = 0; i < count; i++) {
      client.sendToServer(new Guest.Chunk(i, new byte[size]));
    }
  }
}

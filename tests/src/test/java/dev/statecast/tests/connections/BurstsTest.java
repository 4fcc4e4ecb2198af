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

package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients that make the game broadcast, and an honest one that reads 500 kB a second. */
class FloodsTest {
  private static final int FRAMES_PER_SECOND = 20;
  private static final Worlds.Note LINE = new Worlds.Note("x".repeat(4000), null);

  private long nanos;
  private final WorldOptions options = WorldOptions.defaults().withClock(() -> nanos);
  private final List<World> worlds = new ArrayList<>();
  private final World server = add(options);
  private final String address = server.listen("mem://" + UUID.randomUUID());
  private final World honest =
      join(options.withConditions(NetworkConditions.perfect().withBytesPerSecond(500_000)));
  private final Connection toHonest = server.connections().get(0);

  @AfterEach
  void close() {
    worlds.forEach(World::close);
  }

  @ParameterizedTest
  @CsvSource({"at once, 1", "later, 1", "amplified, 1", "at once, 12"})
  void floodersAreSlowedAndTheHonestClientPlaysOn(String broadcast, int count) {
    List<Worlds.Note> kept = new ArrayList<>();
    server.on(
        Worlds.Note.class,
        (from, note) -> {
          if (broadcast.equals("later")) {
            kept.add(note);
          } else {
            server.send(toHonest, LINE);
          }
        });
    List<Integer> inputs = BurstsTest.indexesAt(server);
    List<World> flooders = new ArrayList<>();
    while (flooders.size() < count) {
      flooders.add(join(options));
    }
    Worlds.Note sent = broadcast.equals("amplified") ? new Worlds.Note("", null) : LINE;
    for (int frame = 0; frame < 40 * FRAMES_PER_SECOND; frame++) {
      for (int i = 0; i < 24; i++) {
        flooders.get(i % count).sendToServer(sent);
      }
      honest.sendToServer(new Guest.Chunk(frame, new byte[100]));
      kept.forEach(server::sendToAll);
      kept.clear();
      frame();
      assertThat(inputs.size()).isAtLeast(frame - 2);
      assertThat(toHonest.queuedBytes()).isLessThan(8_000_000);
    }
    assertThat(toHonest.closeReason()).isNull();
  }

  @Test
  void anUploadThatIsPassedOnArrivesAtTheReadersRate() {
    server.on(Guest.Chunk.class, server::sendToAllBut);
    List<Integer> arrived = BurstsTest.indexesAt(honest);
    World uploader = join(options);
    BurstsTest.sendChunks(uploader, 320, 65_536);
    for (int frame = 0; frame < 60 * FRAMES_PER_SECOND; frame++) {
      frame();
    }
    assertThat(arrived).hasSize(320);
    assertThat(arrived).isInStrictOrder();
    assertThat(server.connections()).hasSize(2);
  }

  @Test
  void aReaderThatHasStoppedDoesNotHoldAnUploadBackForLong() {
    server.on(Guest.Chunk.class, server::sendToAllBut);
    List<Integer> arrived = BurstsTest.indexesAt(server);
    World uploader = join(options);
    worlds.remove(honest);
    BurstsTest.sendChunks(uploader, 160, 65_536);
    for (int frame = 0; frame < 15 * FRAMES_PER_SECOND; frame++) {
      frame();
    }
    worlds.add(honest);
    assertThat(arrived).hasSize(160);
  }

  private World add(WorldOptions given) {
    World world = new World(GameSchema.get(), given);
    worlds.add(world);
    return world;
  }

  private World join(WorldOptions given) {
    World client = add(given);
    client.on(Worlds.Note.class, (from, note) -> {});
    Connection link = client.connect(address);
    while (link.state() == Connection.State.CONNECTING) {
      frame();
    }
    return client;
  }

  private void frame() {
    nanos += 1_000_000_000 / FRAMES_PER_SECOND;
    worlds.forEach(World::tick);
  }
}

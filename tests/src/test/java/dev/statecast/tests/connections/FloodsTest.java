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
import org.junit.jupiter.params.provider.ValueSource;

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
  @CsvSource({"at once, 1", "later, 1", "amplified, 1", "at once, 12", "at once, 70"})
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
        flooders.get((frame * 24 + i) % count).sendToServer(sent);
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
  void aReaderThatHasStoppedHoldsAnUploadBackOnlyUntilItsHorizon() {
    server.on(Guest.Chunk.class, server::sendToAllBut);
    List<Integer> arrived = BurstsTest.indexesAt(server);
    World uploader = join(options);
    worlds.remove(honest);
    BurstsTest.sendChunks(uploader, 160, 65_536);
    for (int frame = 0; frame < 35 * FRAMES_PER_SECOND; frame++) {
      frame();
    }
    worlds.add(honest);
    assertThat(arrived).hasSize(160);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFloodDoesNotGetAReaderClosedThatIsSlowOrPauses(boolean pauses) {
    World reader =
        join(
            options.withConditions(
                NetworkConditions.perfect().withBytesPerSecond(pauses ? 0 : 48_000)));
    Connection toReader = server.connections().get(1);
    server.on(Worlds.Note.class, (from, note) -> server.send(toReader, note));
    World flooder = join(options);
    for (int frame = 0; frame < (pauses ? 20 : 120) * FRAMES_PER_SECOND; frame++) {
      for (int i = 0; i < (pauses ? 24 : 2); i++) {
        flooder.sendToServer(LINE);
      }
      frameWithout(pauses ? reader : null);
    }
    assertThat(toReader.closeReason()).isNull();
    assertThat(toReader.bytesSent()).isGreaterThan(250_000);
  }

  @Test
  void diallingAgainEarnsAFlooderNothing() {
    server.on(Worlds.Note.class, (from, note) -> server.send(toHonest, note));
    World flooder = add(options);
    for (int round = 0; round < 150; round++) {
      Connection link = flooder.connect(address);
      while (link.state() == Connection.State.CONNECTING) {
        frame();
      }
      for (int i = 0; i < 60; i++) {
        flooder.sendToServer(LINE);
      }
      frame();
      link.close("bye");
      assertThat(toHonest.queuedBytes()).isLessThan(2_000_000);
    }
    assertThat(toHonest.closeReason()).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSlowDownloadHoldsNobodyElseBack(boolean isAskedFor) {
    server.on(
        Worlds.Note.class, (from, note) -> server.send(from, new Guest.Chunk(0, new byte[50_000])));
    List<Integer> uploaded = BurstsTest.indexesAt(server);
    BurstsTest.indexesAt(honest);
    World uploader = join(options);
    for (int frame = 0; frame < 8 * FRAMES_PER_SECOND; frame++) {
      if (isAskedFor) {
        honest.sendToServer(new Worlds.Note("more", null));
      } else {
        server.send(toHonest, new Guest.Chunk(0, new byte[50_000]));
      }
      server.sendToAll(new Worlds.Note("news", null));
      BurstsTest.sendChunks(uploader, 1, 65_536);
      frame();
      assertThat(uploaded.size()).isAtLeast(frame);
    }
    assertThat(toHonest.queuedBytes()).isGreaterThan(1_000_000);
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
    frameWithout(null);
  }

  private void frameWithout(World paused) {
    nanos += 1_000_000_000 / FRAMES_PER_SECOND;
    worlds.stream().filter(world -> world != paused).forEach(World::tick);
  }
}

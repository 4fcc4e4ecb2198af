package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.tests.core.CoreActor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RateLimitsTest {
  @Test
  void tooManyEventsCloseThatClientAlone() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxClientMessagesPerSecond(100))) {
      assertFloodIsClosed(worlds, 3, 10, "", "Limits.maxClientMessagesPerSecond");
    }
  }

  @Test
  void tooManyBytesCloseThatClientAlone() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxClientBytesPerSecond(30_000))) {
      assertFloodIsClosed(worlds, 1, 3, "x".repeat(1000), "Limits.maxClientBytesPerSecond");
    }
  }

  private static void assertFloodIsClosed(
      Worlds worlds, int fair, int unfair, String text, String limit) {
    worlds.server.on(Worlds.Note.class, (from, note) -> {});
    World honest = worlds.join();
    World flooder = worlds.join();
    Connection flooding = flooder.connections().get(0);
    for (int tick = 0; tick < 800; tick++) {
      for (int i = 0; i < unfair; i++) {
        flooder.sendToServer(new Worlds.Note(text, null));
        if (i < fair) {
          honest.sendToServer(new Worlds.Note(text, null));
        }
      }
      worlds.run(Duration.ofMillis(50), honest, flooder, worlds.server);
    }
    assertThat(flooding.closeReason()).contains(limit);
    assertThat(honest.connections()).hasSize(1);
  }

  @Test
  void aClientThatTicksTooFastMergesItsFrames() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxClientMessagesPerSecond(100))) {
      worlds.server.accept(CoreActor.class);
      World client = worlds.join();
      CoreActor avatar = new CoreActor();
      int id = client.spawn(avatar);
      for (int tick = 0; tick < 10_000; tick++) {
        avatar.x++;
        worlds.network.advance(Duration.ofMillis(1));
        worlds.network.tick();
      }
      worlds.network.settle();

      assertThat(worlds.server.find(id, CoreActor.class).x).isEqualTo(10_000f);
    }
  }

  @Test
  void whatPiledUpWhileTheServerPausedIsNoFlood() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxClientMessagesPerSecond(100))) {
      List<Worlds.Note> heard = new ArrayList<>();
      worlds.server.on(Worlds.Note.class, (from, note) -> heard.add(note));
      World client = worlds.join();
      for (int tick = 0; tick < 400; tick++) {
        client.sendToServer(new Worlds.Note("", null));
        worlds.run(Duration.ofMillis(50), client);
      }
      worlds.network.settle();

      assertThat(heard).hasSize(400);
    }
  }

  @Test
  void aFullServerRefusesUntilSomeoneLeaves() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxConnections(2))) {
      World first = worlds.join();
      worlds.join();
      Connection third = worlds.network.link(worlds.stranger(), worlds.server);
      worlds.network.settle();
      assertThat(third.closeReason()).contains("Limits.maxConnections)");

      first.close();
      worlds.network.settle();
      assertThat(worlds.join().connections()).hasSize(1);
    }
  }

  @Test
  void oneAddressCannotTakeEveryPlace() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxConnectionsPerAddress(2))) {
      for (int i = 0; i < 3; i++) {
        // The test network takes a world's name for its address.
        worlds.network.link(worlds.stranger(), worlds.server);
        worlds.network.settle();
      }

      assertThat(worlds.refusals)
          .containsExactly(
              "more than 2 connections from one address (Limits.maxConnectionsPerAddress)");
      assertThat(worlds.join().connections()).hasSize(1);
    }
  }
}

package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A client that one server has logged out is logged out at all, whatever has been lost. */
class LogoutTest {
  private static final WorldOptions GRACE =
      WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(2));

  @Test
  void aServerThatWasOutOfReachHearsOfItLater() {
    try (ThreeServers three = new ThreeServers()) {
      World east = three.server(3);
      World client = three.addClient(1, 0);
      Connection connection = client.connections().get(0);
      three.network.cut(east, three.server(2));
      three.part(three.server(1), east, 1000);
      three.run(20);

      three.network.connection(three.server(1), client).close("cheating");
      three.run(4000);

      assertThat(connection.closeReason()).isEqualTo("cheating");
      three.servers().forEach(server -> assertThat(server.connections()).isEmpty());
    }
  }

  @Test
  void aServerThatPausesPastTheTimeoutLogsOutOnlyThoseWhoseActorsItHad() {
    try (ThreeServers three = new ThreeServers()) {
      World player = three.addClient(1, 0);
      World watcher = three.addClient(1, 80);
      giveHeroesInTheEast(three, player);
      int stray = three.server(3).netId(three.spawn(3, 5, 50));

      three.network.stall(three.server(3));
      three.run(37_000);
      three.network.resume(three.server(3));
      three.assertConverges();

      assertThat(player.connections()).isEmpty();
      assertThat(watcher.all(Rover.class)).containsExactly(watcher.find(stray, Rover.class));
      assertThat(three.cluster(3).servers()).hasSize(2);
    }
  }

  @Test
  void aClientThatMissesItsDismissalDoesNotJoinAnew() {
    try (ThreeServers three = new ThreeServers(GRACE)) {
      World client = three.addClient(1, 0);
      three.network.cut(client);
      three.network.failDialling(client, Duration.ofSeconds(3));

      three.network.connection(three.server(3), client).close("cheating");
      three.run(8000);

      assertThat(client.connections()).isEmpty();
    }
  }

  @Test
  void aClientWhoseActorsServerCannotResumeJoinsAnew() {
    try (ThreeServers three = new ThreeServers(GRACE)) {
      World client = three.addClient(1, 0);
      Connection first = client.connections().get(0);
      List<Integer> heroes = giveHeroesInTheEast(three, client);
      World east = three.server(3);

      three.part(client, east, 2500);
      three.run(8000);

      assertThat(first.state()).isEqualTo(Connection.State.CLOSED);
      assertThat(client.connections()).containsExactly(first.successor());
      assertThat(heroes).hasSize(2);
      assertThat(east.all(Rover.class)).containsExactly(east.find(heroes.get(1), Rover.class));
      three.assertConverges();
    }
  }

  @Test
  void joiningAnewEndsWhatTheOldConnectionHadOnEveryServer() {
    try (ThreeServers three = new ThreeServers(GRACE)) {
      // So that only the client finds out that its links are gone.
      Limits impatient = Limits.defaults().withTimeout(Duration.ofSeconds(1));
      World client =
          three.network.addWorld(
              "client", GameSchema.get(), WorldOptions.defaults().withLimits(impatient));
      client.connect(three.addresses().get(1));
      three.run(100);
      List<Integer> heroes = giveHeroesInTheEast(three, client);
      World east = three.server(3);

      three.network.cutSilently(client);
      three.network.failDialling(client, Duration.ofSeconds(4));
      three.run(8000);

      assertThat(heroes).hasSize(2);
      assertThat(east.all(Rover.class)).containsExactly(east.find(heroes.get(1), Rover.class));
      three.assertConverges();
    }
  }

  /** Gives the client a hero now and at each login, and returns their NetIds. */
  private static List<Integer> giveHeroesInTheEast(ThreeServers three, World client) {
    World west = three.server(1);
    List<Integer> heroes = new ArrayList<>();
    Consumer<Connection> give =
        connection -> {
          Rover hero = three.spawn(1, 50, 50);
          west.setOwner(hero, connection);
          heroes.add(west.netId(hero));
        };
    give.accept(three.network.connection(west, client));
    west.onConnection(give);
    three.network.settle();
    return heroes;
  }
}

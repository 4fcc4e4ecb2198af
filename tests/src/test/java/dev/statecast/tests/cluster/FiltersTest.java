package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.statecast.Connection;
import dev.statecast.Login;
import dev.statecast.World;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A client that logs in at the west, where a filter hides rovers called "thief". */
class FiltersTest extends OnThreeServers {
  private final Rover thief = spawn(3, 20, "thief");

  FiltersTest() {
    spawn(1, -20, "west");
    spawn(3, 20, "east");
  }

  @Test
  void aServerWithoutOneShowsOnlyWhatTheClientOwns() {
    west.onConnection(FiltersTest::filter);
    World client = three.addClient(1);
    List<byte[]> received = network.record(client);
    view(client);
    assertThat(names(client)).containsExactly("west");
    assertThat(
            received.stream()
                .map(bytes -> new String(bytes, ISO_8859_1))
                .filter(text -> text.contains("thief")))
        .isEmpty();
    assertThat(String.join("", three.warnings)).contains("Cluster.onGuest");

    east.setOwner(thief, network.connection(east, client));
    three.run(100);
    assertThat(names(client)).containsExactly("west", "thief");
  }

  @Test
  void oneThatTheAuthenticatorSetsCountsToo() {
    west.authenticate(
        (peer, token) -> {
          filter(peer);
          return CompletableFuture.completedFuture(Login.accept());
        });
    World client = three.addClient(1);
    view(client);
    assertThat(names(client)).containsExactly("west");
  }

  @Test
  void aServerWithItsOwnGoesByThat() {
    west.onConnection(FiltersTest::filter);
    three.cluster(3).onGuest(FiltersTest::filter);
    World client = three.addClient(1, 80);
    assertThat(names(client)).containsExactly("west", "east");
  }

  @Test
  void theOthersFollowAFilterThatComesAndGoes() {
    World client = three.addClient(1, 80);
    filter(network.connection(west, client));
    three.run(100);
    assertThat(names(client)).containsExactly("west");
    network.connection(west, client).setFilter(null);
    three.run(100);
    assertThat(names(client)).containsExactly("west", "east", "thief");
  }

  @Test
  void aReplacementFailsClosedToo() {
    west.onConnection(FiltersTest::filter);
    World client = three.addClient(1, 80);
    three.kill(3);
    three.replace(3);
    spawn(3, 20, "thief");
    three.run(3000);
    assertThat(three.server(3).connections()).hasSize(1);
    assertThat(names(client)).containsExactly("west");
  }

  private static void filter(Connection client) {
    client.setFilter(actor -> !((Rover) actor).name.equals("thief"));
  }

  private void view(World client) {
    network.settle();
    ThreeServers.land(west).view(network.connection(west, client), 0, 0, 80);
    network.settle();
  }

  private Rover spawn(int server, double x, String name) {
    Rover rover = three.spawn(server, x, 30);
    rover.name = name;
    return rover;
  }

  private static List<String> names(World world) {
    return world.all(Rover.class).stream().map(rover -> rover.name).toList();
  }
}

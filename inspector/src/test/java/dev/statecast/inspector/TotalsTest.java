package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.CountingNetwork.address;

import dev.statecast.ClusterPlan;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.inspector.Farm.Goat;
import dev.statecast.inspector.Farm.Hen;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The inspector's bytes, against those that the transport was given. */
class TotalsTest {
  private final CountingNetwork network = new CountingNetwork();
  private final Random random = new Random(3);
  private final Goat goat = new Goat();
  private final List<Hen> hens = Stream.generate(Hen::new).limit(20).toList();

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aServersTotalsAreWhatItsTransportWasGiven(boolean packed) {
    World server = network.add("server", WorldOptions.defaults().withPackedEncoding(packed));
    Connection ann = join("ann", "server", server);
    Connection bob = join("bob", "server", server);
    server.spawn(goat);
    server.setOwner(goat, ann);
    hens.forEach(server::spawn);
    ann.setFilter(actor -> ((Farm.Animal) actor).x < 50);
    bob.setBudget(2_000);

    assertTotalsMatch(
        "server",
        server,
        () -> {
          stir();
          HenRpc.cluck(server, hens.get(0), 1);
        },
        "ann",
        "bob");
  }

  @Test
  void aServerOfAClusterCountsItsLinkToTheOtherServerToo() {
    List<World> servers = startCluster();
    World west = servers.get(0);
    west.grid("land", 10).view(join("ann", "west", west), 95, 5, 30);
    join("guest", "east", servers.get(1));
    hens.forEach(west::spawn);
    west.spawn(goat);
    Runnable play =
        () -> {
          stir();
          hens.forEach(hen -> west.grid("land", 10).place(hen, hen.x, 5));
        };

    Visit visit = assertTotalsMatch("west", west, play, "ann", "guest", "east");

    assertThat(visit.ask("view=connections&search=Server 2").connections().total()).isEqualTo(1);
  }

  @Test
  void aClustersClientCountsEachOfItsLinksOnce() {
    List<World> servers = startCluster();
    World ann = network.add("ann", WorldOptions.defaults());
    ann.connect(address("west"));
    servers.get(0).spawn(goat);
    settle();

    assertTotalsMatch("ann", ann, this::stir, "west", "east");
  }

  @Test
  void anActorThatCrossesIsShownAsTheOtherServers() {
    List<World> servers = startCluster();
    World west = servers.get(0);
    Connection ann = join("ann", "west", west);
    west.grid("land", 10).view(ann, 95, 5, 30);
    goat.name = "Gruff";
    String query = "view=actors&actor=" + west.spawn(goat) + Visit.through(ann);
    west.grid("land", 10).place(goat, 95, 5);
    Visit visit = new Visit(west, network::tickAfter);
    settle();
    assertThat(visit.ask(query).actor().observers().rows().stream().map(row -> row.address()))
        .containsExactly("ann", "east");

    west.grid("land", 10).place(goat, 105, 5);
    settle();

    ActorSheet sheet = visit.ask(query).actor();
    assertThat(sheet.row().name()).isEqualTo("Gruff");
    assertThat(sheet.upstream().label()).isEqualTo("Server 2");
    assertThat(sheet.row().reasons())
        .containsExactly(new Sight.Reason("server", "It is sent by its own server,", "Server 2"));
  }

  private Visit assertTotalsMatch(String name, World world, Runnable play, String... peers) {
    Visit visit = new Visit(world, network::tickAfter);
    visit.measure(play);
    long sent = 0;
    long given = 0;
    for (int second = 0; second < 5; second++) {
      // A question takes a tick, whose bytes are the first of the next second.
      visit.play(play);
      network.takeCounts();
      visit.play(play);
      Map<List<String>, Long> counts = network.takeCounts();
      Answer answer = visit.ask("view=connections");

      Map<String, Long> byPeer = new HashMap<>();
      Stream.of(peers).forEach(to -> byPeer.put(to, counts.getOrDefault(List.of(name, to), 0L)));
      assertThat(
              answer.connections().rows().stream()
                  .collect(Collectors.toMap(row -> row.address(), row -> row.sent())))
          .isEqualTo(byPeer);
      sent += answer.seconds().get(answer.seconds().size() - 1).sent();
      given += byPeer.values().stream().mapToLong(Long::longValue).sum();
      assertThat(sent).isEqualTo(given);
    }
    assertThat(given).isGreaterThan(0);
    return visit;
  }

  private List<World> startCluster() {
    ClusterPlan plan =
        ClusterPlan.withSecret("a secret of the two servers")
            .withServer(1, address("west"))
            .withServer(2, address("east"))
            .withRegion(1, "land", 0, 0, 100, 100)
            .withRegion(2, "land", 100, 0, 200, 100);
    List<World> servers =
        List.of(
            network.add("west", WorldOptions.defaults().withConnectionId(1)),
            network.add("east", WorldOptions.defaults().withConnectionId(2)));
    servers.forEach(server -> server.join(plan));
    servers.forEach(server -> server.grid("land", 10));
    settle();
    return servers;
  }

  /** Returns the server's connection to a new client. */
  private Connection join(String name, String serverName, World server) {
    network.add(name, WorldOptions.defaults()).connect(address(serverName));
    settle();
    return server.connections().stream()
        .filter(each -> each.remoteAddress().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void settle() {
    for (int tick = 0; tick < 30; tick++) {
      network.tickAfter(Duration.ofMillis(100));
    }
  }

  /** Some frames are too large for a datagram. */
  private void stir() {
    hens.forEach(hen -> hen.x = random.nextInt(100));
    goat.price++;
    goat.diary = "d".repeat(random.nextInt(2_000));
  }
}

package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.Login;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ClientsTest extends OnThreeServers {
  private final List<String> log = new ArrayList<>();

  @Test
  void aClientLogsInOnceAndKnowsOneConnection() {
    for (int id = 1; id <= 3; id++) {
      String name = "server " + id;
      three
          .server(id)
          .authenticate(
              (connection, token) -> {
                log.add(name + " checks " + token);
                return CompletableFuture.completedFuture(Login.accept("ann"));
              });
      three.server(id).onConnection(connection -> log.add(name + " opens"));
      three.cluster(id).onGuest(guest -> log.add(name + " hosts " + guest.account()));
    }
    World client = three.addClient(2);
    client.onConnection(connection -> log.add("the client opens"));
    network.settle();

    assertThat(log)
        .containsExactly(
            "server 2 checks token",
            "server 2 opens",
            "the client opens",
            "server 1 hosts ann",
            "server 3 hosts ann");
    assertThat(client.connections()).hasSize(1);
    assertThat(west.connections()).hasSize(1);
    assertThat(west.connections().get(0).id()).isEqualTo(client.connectionId());
    assertThat(three.cluster(1).servers()).hasSize(2);
  }

  @Test
  void serversGiveOutIdsThatDiffer() {
    List<World> clients = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      clients.add(three.addClient(1 + i % 3));
    }
    network.settle();

    List<Integer> ids = new ArrayList<>(List.of(1, 2, 3));
    clients.forEach(client -> ids.add(client.connectionId()));
    assertThat(ids).containsNoDuplicates();
  }

  @Test
  void aRefusedClientGetsNothingFromAnyServer() {
    west.authenticate((connection, token) -> CompletableFuture.completedFuture(Login.refuse("no")));
    east.spawn(new Rover());
    World client = three.addClient(1);
    three.run(2000);

    assertThat(client.all(Rover.class)).isEmpty();
    assertThat(east.connections()).isEmpty();
  }

  @Test
  void aNamedChannelIsOneChannelOnAllServers() {
    World client = three.addClient(1, 0);
    client.on(
        Rover.Radio.class,
        (from, radio) -> log.add(radio.text() + " " + from.equals(client.connections().get(0))));
    west.channel("guild").subscribe(network.connection(west, client));
    network.settle();
    int id = east.spawn(new Rover(), east.channel("guild"));
    east.send(east.channel("guild"), new Rover.Radio("to the guild"));
    east.sendToAll(new Rover.Radio("to all"));
    network.settle();

    assertThat(client.find(id, Rover.class)).isNotNull();
    assertThat(log).containsExactly("to the guild true", "to all true");

    east.channel("guild").close();
    network.settle();
    assertThat(west.findChannel("guild")).isNull();
    assertThat(client.find(id, Rover.class)).isNull();
  }

  @Test
  void anEventGoesToTheServerThatHasTheClientsActor() {
    World client = ownerOfRoverInTheEast();
    three
        .servers()
        .forEach(
            server ->
                server.on(
                    Rover.Radio.class, (from, radio) -> log.add("at " + server.connectionId())));

    client.sendToServer(new Rover.Radio("one"));
    client.send(client.connections().get(0), new Rover.Radio("two"));
    network.settle();

    assertThat(log).containsExactly("at 3", "at 3");
  }

  @Test
  void leavingIsHeardWhereTheClientLoggedInAndWhereItsActorsAre() {
    World client = ownerOfRoverInTheEast();
    logDisconnections();

    client.connections().get(0).close("bed time");
    network.settle();

    assertThat(log).containsExactly("1: bed time, 0 actors", "3: bed time, 1 actors");
    assertThat(east.all(Rover.class)).isEmpty();
  }

  @Test
  void closingAClientOnOneServerClosesItOnAll() {
    World client = three.addClient(1, 0);
    Connection connection = client.connections().get(0);
    client.onDisconnection(
        closed -> log.add(closed.equals(connection) + " " + closed.closeReason()));

    network.connection(east, client).close("cheating");
    three.run(3000);

    assertThat(log).containsExactly("true cheating");
    three.servers().forEach(server -> assertThat(server.connections()).isEmpty());
  }

  @Test
  void anActorThatIsOnItsWayWhenItsOwnerLeavesIsStillThereToBeSaved() {
    World client = three.addClient(1, 0);
    Rover rover = three.spawn(1, -5, 50);
    west.setOwner(rover, network.connection(west, client));
    network.settle();
    logDisconnections();
    ThreeServers.walk(west, rover, 5, 50);
    network.tick();

    network.connection(east, client).close("gone");
    east.tick();
    assertThat(log).isEmpty();
    // The welcome is read before the logout, or else the actor stays.
    three.run(11_000);

    assertThat(log.stream().filter(line -> line.endsWith("1 actors")).count()).isEqualTo(1);
    three.servers().forEach(server -> assertThat(server.all(Rover.class)).isEmpty());
  }

  @Test
  void aLostLinkToAServerThatHasNothingOfTheClientsIsDialledAgain() {
    World client = three.addClient(1, 80);
    int id = east.netId(three.spawn(3, 30, 30));
    network.settle();
    client.onDisconnection(closed -> log.add("closed"));

    network.cut(client, east);
    three.run(2000);

    assertThat(log).isEmpty();
    assertThat(client.find(id, Rover.class)).isNotNull();
  }

  @Test
  void aGridThatOnlyOneServerUsesIsForgottenByTheOthers() {
    World client = three.addClient(1, 0);
    Grid dungeon = west.grid("dungeon", 5);
    dungeon.view(network.connection(west, client), 0, 0, 10);
    network.settle();

    dungeon.close();
    three.run(1100);

    assertThat(east.grid("dungeon", 7).cellSize()).isEqualTo(7);
  }

  private World ownerOfRoverInTheEast() {
    World client = three.addClient(1, 0);
    Rover rover = three.spawn(1, 50, 50);
    west.setOwner(rover, network.connection(west, client));
    network.settle();
    return client;
  }

  private void logDisconnections() {
    for (World server : three.servers()) {
      server.onDisconnection(
          closed ->
              log.add(
                  server.connectionId()
                      + ": "
                      + closed.closeReason()
                      + ", "
                      + closed.ownedActors().size()
                      + " actors"));
    }
  }
}

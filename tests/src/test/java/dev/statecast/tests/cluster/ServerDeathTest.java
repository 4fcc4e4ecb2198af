package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Cluster;
import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServerDeathTest extends OnThreeServers {
  @Test
  void itsActorsLeaveEveryViewAndTheOthersGoOn() {
    World client = three.addClient(1, 80);
    Connection connection = client.connections().get(0);
    three.spawn(1, -5, 50);
    Rover survivor = three.spawn(3, 5, 50);
    network.settle();
    List<DespawnReason> reasons = new ArrayList<>();
    client.onDespawn(Rover.class, (gone, reason) -> reasons.add(reason));
    east.onDespawn(Rover.class, (gone, reason) -> reasons.add(reason));

    three.kill(1);
    survivor.steps = 8;
    three.run(ThreeServers.PAST_GRACE);

    assertThat(reasons).containsExactly(DespawnReason.DISCONNECTED, DespawnReason.DISCONNECTED);
    assertThat(client.find(east.netId(survivor), Rover.class).steps).isEqualTo(8);
    assertThat(connection.state()).isEqualTo(Connection.State.OPEN);
    assertThat(client.connections()).containsExactly(connection);
    assertThat(three.warnings.toString()).contains("the link to server 1 has closed");
  }

  @Test
  void theConnectionClosesWithTheLastServer() {
    World client = three.addClient(1, 80);
    Connection connection = client.connections().get(0);
    List<Connection> closed = new ArrayList<>();
    client.onDisconnection(closed::add);

    for (int id = 1; id <= 3; id++) {
      assertThat(closed).isEmpty();
      three.kill(id);
      three.run(ThreeServers.PAST_GRACE);
    }

    assertThat(closed).containsExactly(connection);
    assertThat(connection.state()).isEqualTo(Connection.State.CLOSED);
  }

  @Test
  void aReplacementTakesUpTheRegionFromItsSaveWithNetIdsThatAreFree() throws IOException {
    World client = three.addClient(1, 80);
    int emigrant = west.netId(three.spawn(1, 50, 50));
    three.spawn(1, -30, 30).secret = "saved";
    network.settle();
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    west.saveAll(save);
    three.kill(1);
    three.run(1000);

    World next = three.replace(1);
    Rover loaded = (Rover) next.load(new ByteArrayInputStream(save.toByteArray())).roots().get(0);
    ThreeServers.walk(next, loaded, loaded.x, loaded.y);
    three.run(2000);

    assertThat(loaded.secret).isEqualTo("saved");
    assertThat(next.netId(loaded)).isNotEqualTo(emigrant);
    assertThat(client.all(Rover.class)).hasSize(2);
    ThreeServers.walk(east, east.find(emigrant, Rover.class), -50, 50);
    three.run(200);
    assertThat(three.authoritiesOf(emigrant)).containsExactly(1);
  }

  @Test
  void aReplacementWaitsForASiblingThatIsOnlyBusy() {
    int emigrant = west.netId(three.spawn(1, 5, 50));
    network.settle();
    three.kill(1);
    three.run(100);
    network.stall(east);
    World next = replacementOfTheWest();
    Cluster cluster = next.join(three.plan);
    three.run(12_000);
    assertThat(cluster.isReady()).isFalse();

    network.resume(east);
    three.run(1000);

    assertThat(next.spawn(new Rover())).isNotEqualTo(emigrant);
  }

  @Test
  void aReplacementThatIsCutOffGivesOutNetIdsFarFromItsPastOnes() {
    int emigrant = west.netId(three.spawn(1, 5, 50));
    network.settle();

    World next = replaceTheWestCutOff();

    assertThat(next.spawn(new Rover())).isGreaterThan(emigrant + 100_000);
  }

  @Test
  void andRenumbersAnActorWhoseNetIdTurnsOutToBeTaken() {
    int emigrant = west.netId(three.spawn(1, 5, 50));
    network.settle();
    World next = replaceTheWestCutOff();
    Rover.Cargo filler = new Rover.Cargo();
    while (NetId.counter(next.spawn(filler)) != NetId.MAX_COUNTER) {
      next.despawn(filler);
    }
    Rover rat = new Rover();
    rat.cargo.add(new Rover.Cargo());
    assertThat(next.spawn(rat, next.channel("sewer"))).isEqualTo(emigrant);

    three.run(6000);

    assertThat(three.authoritiesOf(emigrant)).containsExactly(3);
    assertThat(next.isMine(rat)).isTrue();
    assertThat(next.children(rat)).isEqualTo(rat.cargo);
    assertThat(next.channel("sewer").contains(rat)).isTrue();
    assertThat(next.global().contains(rat)).isFalse();
  }

  private World replacementOfTheWest() {
    WorldOptions options = WorldOptions.defaults().withConnectionId(1);
    World next = network.addWorld("the next server 1", GameSchema.get(), options);
    next.listen(three.addresses().get(1));
    return next;
  }

  private World replaceTheWestCutOff() {
    three.kill(1);
    network.failDialling(east, Duration.ofSeconds(8));
    World next = replacementOfTheWest();
    network.failDialling(next, Duration.ofSeconds(8));
    next.join(three.plan);
    three.run(3100);
    return next;
  }

  @Test
  void aReplacementIsTakenInBeforeASilentLinkTimesOut() {
    network.cutSilently(west);
    west.close();

    three.replace(1);

    assertThat(three.cluster(1).servers()).hasSize(2);
  }

  @Test
  void aFixedActorComesFromAnotherServer() {
    World client = three.addClient(1, 0);
    for (World server : three.servers()) {
      Rover.Weather weather = new Rover.Weather();
      weather.server = server.connectionId();
      server.spawn(weather);
    }
    network.settle();
    assertThat(client.find(77, Rover.Weather.class).server).isEqualTo(1);

    three.kill(1);
    three.run(ThreeServers.PAST_GRACE);

    assertThat(client.find(77, Rover.Weather.class).server).isEqualTo(2);

    three.kill(2);
    three.run(ThreeServers.PAST_GRACE);
    assertThat(client.find(77, Rover.Weather.class).server).isEqualTo(3);
  }

  @Test
  void aReplacementGivesOutNoConnectionIdThatAClientHas() {
    World old = three.addClient(1, 0);
    three.kill(1);
    three.run(100);
    three.replace(1);

    World newcomer = three.addClient(1);
    three.run(2000);

    assertThat(newcomer.connectionId()).isNotEqualTo(old.connectionId());
    three.servers().forEach(server -> assertThat(server.connections()).hasSize(2));
  }

  @Test
  void aServerThatIsClosedLeavesTheOthersAndTheClientsRunning() {
    World client = three.addClient(3, 80);
    int stays = west.netId(three.spawn(1, -5, 50));
    three.spawn(3, 5, 50);
    network.settle();

    east.close();
    three.run(100);

    assertThat(client.all(Rover.class)).containsExactly(client.find(stays, Rover.class));
    assertThat(three.warnings.toString()).contains("server 3 has closed: the world was closed");
  }

  @Test
  void aClientThatOutlivesTheWholeClusterSeesTheNextOnesActors() {
    World client = three.addClient(1, 80);
    int id = west.netId(three.spawn(1, 50, 50));
    for (int i = 0; i < 5; i++) {
      three.spawn(1, 50, -50);
    }
    network.settle();
    ThreeServers.walk(east, east.find(id, Rover.class), 50, -50);
    network.settle();
    three.server(2).despawn(three.server(2).find(id, Rover.class));
    network.settle();
    for (int server = 1; server <= 3; server++) {
      three.kill(server);
    }
    for (int server = 1; server <= 3; server++) {
      three.replace(server);
    }
    three.run(1000);

    assertThat(three.server(1).spawn(new Rover())).isEqualTo(id);
    client.connect(three.addresses().get(1));
    three.run(100);

    assertThat(client.find(id, Rover.class)).isNotNull();
  }
}

package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import org.junit.jupiter.api.Test;

/** Actors that a client writes, its own or on loan, beside a cluster. */
class ClientAuthorityTest extends OnThreeServers {
  @Test
  void aClientHandsBackWhatAnyServerHasLentIt() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(3, 50, 50);
    east.handOver(rover, network.connection(east, client));
    network.settle();
    Rover borrowed = client.find(east.netId(rover), Rover.class);

    borrowed.steps = 4;
    client.handOver(borrowed, client.connections().get(0));
    network.settle();

    assertThat(east.isMine(rover)).isTrue();
    assertThat(rover.steps).isEqualTo(4);
  }

  @Test
  void aLentActorCrossesOnceItIsBack() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    west.handOver(rover, network.connection(west, client));
    network.settle();
    Rover borrowed = client.find(id, Rover.class);
    borrowed.steps = 4;
    ThreeServers.land(west).place(rover, 5, 50);
    three.run(1500);
    assertThat(three.authoritiesOf(id)).isEmpty();
    assertThat(east.find(id, Rover.class).steps).isEqualTo(4);

    west.recall(rover);
    three.run(1500);

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    assertThat(client.find(id, Rover.class)).isSameInstanceAs(borrowed);
  }

  @Test
  void aLentActorKeepsItsNetIdFromItsFirstServersReplacement() {
    World client = three.addClient(3, 80);
    int id = west.netId(three.spawn(1, 50, 50));
    network.settle();
    east.handOver(east.find(id, Rover.class), network.connection(east, client));
    three.kill(1);

    assertThat(three.replace(1).spawn(new Rover())).isNotEqualTo(id);
  }

  @Test
  void aClientsOwnActorsComeAgainAfterALostLink() {
    west.accept(Rover.class);
    World client = three.addClient(1, 0);
    World watcher = three.addClient(3, 0);
    west.onSpawn(Rover.class, rover -> west.global().add(rover));
    int id = client.spawn(new Rover());
    network.settle();
    assertThat(watcher.find(id, Rover.class)).isNotNull();

    network.cut(client, west);
    three.run(2000);

    assertThat(watcher.find(id, Rover.class)).isNotNull();
  }
}

package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Transport;
import dev.statecast.tests.GameSchema;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConnectionIdsTest extends NetworkFixture {
  @Test
  void aServerOutlivesMoreLoginsThanThereAreIds() {
    CoreActor actor = spawn(new CoreActor());
    World visitor = network.addWorld("the visitor", GameSchema.get(), WorldOptions.defaults());
    Set<Integer> given = new HashSet<>();

    for (int login = 0; login < NetId.MAX_CONNECTION_ID + 100; login++) {
      Connection connection = network.link(visitor, server);
      network.settle();
      assertThat(on(visitor, actor)).isNotNull();
      given.add(visitor.connectionId());
      connection.close("goodbye");
      network.settle();
    }

    assertThat(given).hasSize(NetId.MAX_CONNECTION_ID - 2);
    assertThat(given).containsNoneOf(0, server.connectionId(), a.connectionId());
    assertThat(server.connections()).hasSize(1);
  }

  @Test
  void aFullServerSaysSoUntilSomeoneLeaves() {
    List<byte[]> sentToServer = network.record(server);
    join();
    byte[] hello = sentToServer.get(0);
    URI door = URI.create(server.listen("mem://connection-ids"));
    try (Transport crowd = new MemoryTransport()) {
      while (server.connections().size() < NetId.MAX_CONNECTION_ID - 1) {
        int free = NetId.MAX_CONNECTION_ID - 1 - server.connections().size();
        for (int i = 0; i < Math.min(free, 100); i++) {
          crowd.connect(door, 1 << 20).send(hello, 0, hello.length);
        }
        server.tick();
      }
      World late = network.addWorld("the latecomer", GameSchema.get(), WorldOptions.defaults());

      Connection refused = network.link(late, server);
      network.settle();
      assertThat(refused.closeReason()).contains("the server is full");

      int freed = a.connectionId();
      a.close();
      network.settle();
      network.link(late, server);
      network.settle();
      assertThat(late.connectionId()).isEqualTo(freed);
    }
  }

  @Test
  void anIdThatSpawnedRestsBeforeItIsGivenAgain() {
    server.accept(CoreActor.class);
    World former = network.addClient(GameSchema.get(), WorldOptions.defaults().withConnectionId(3));
    former.spawn(new CoreActor());
    network.settle();
    former.close();
    network.settle();

    assertThat(join().connectionId()).isEqualTo(4);
  }

  @Test
  void aClientsFreedNetIdMayComeDueWhileItAwaitsAnotherId() {
    CoreActor own = new CoreActor();
    server.accept(CoreActor.class);
    a.spawn(own);
    a.despawn(own);
    a.connections().get(0).close("goodbye");
    network.advance(Limits.defaults().horizon().minusSeconds(1));

    network.stall(server);
    Connection again = network.link(a, server);
    network.advance(Duration.ofSeconds(2));
    a.tick();
    assertThat(a.connectionId()).isEqualTo(0);
    network.resume(server);
    network.settle();

    assertThat(again.state()).isEqualTo(Connection.State.OPEN);
  }

  @Test
  void aDuplicateIdIsRefused() {
    WorldOptions options = WorldOptions.defaults().withConnectionId(a.connectionId());
    Connection connection =
        network.link(network.addWorld("the twin", GameSchema.get(), options), server);
    network.settle();

    assertThat(connection.closeReason()).contains("connection id 2 is already in use");
    assertThat(server.connections()).hasSize(1);
  }

  @Test
  void aClientSpawnsUnderTheIdThatItIsGiven() {
    World b = network.addClient();
    assertThat(assertThrows(IllegalStateException.class, () -> b.spawn(new CoreActor())))
        .hasMessageThat()
        .contains("no connection id until its connection opens");

    network.settle();

    assertThat(NetId.connectionId(b.spawn(new CoreActor())))
        .isEqualTo(network.connectionTo(b).id());
  }
}

package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryLimitsTest {
  private static final int MIB = 1 << 20;
  private static final Limits ONE_MIB_EACH = Limits.defaults().withMaxHeldBytesPerClient(MIB);

  @Test
  void aBroadcastThatWaitsIsStoredOnce() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxHeldBytes(4 * MIB))) {
      List<World> clients = join(worlds, 20);
      List<Integer> arrived = BurstsTest.indexesAt(clients.get(19));
      clients.forEach(worlds.network::stall);
      broadcast(worlds, 30, 100_000);
      clients.forEach(worlds.network::resume);
      worlds.network.settle();
      assertThat(arrived).hasSize(30);
      assertThat(worlds.server.connections()).hasSize(20);
    }
  }

  @Test
  void pastTheWorldsLimitThoseWhoHoldMostAreClosed() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxHeldBytes(4 * MIB))) {
      List<World> clients = join(worlds, 3);
      List<Connection> links = worlds.server.connections();
      worlds.network.stall(clients.get(1));
      broadcast(worlds, 60, 100_000);
      assertThat(links.get(1).closeReason()).contains("Limits.maxHeldBytes)");
      assertThat(worlds.server.connections()).containsExactly(links.get(0), links.get(2));
    }
  }

  @Test
  void whatClientsHaveHeldIsGivenBackWhenTheyGo() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxHeldBytes(MIB))) {
      worlds.server.accept(Guest.class);
      for (int round = 0; round < 20; round++) {
        World client = join(worlds, 1).get(0);
        Guest guest = new Guest();
        guest.tiles = Guest.tiles(2000);
        client.spawn(guest);
        worlds.network.stall(client);
        broadcast(worlds, 5, 100_000);
        assertThat(worlds.server.all(Guest.class)).hasSize(1);
        client.close();
        worlds.network.settle();
      }
    }
  }

  @Test
  void clientsThatAreEachWithinTheirLimitCannotPassTheWorldsTogether() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH.withMaxHeldBytes(2 * MIB))) {
      worlds.server.accept(Guest.class);
      List<World> clients = join(worlds, 8);
      for (World client : clients) {
        Guest guest = new Guest();
        guest.tiles = Guest.tiles(client == clients.get(7) ? 10 : 4000);
        client.spawn(guest);
      }
      worlds.network.settle();
      assertThat(worlds.server.all(Guest.class).size()).isAtMost(4);
      assertThat(clients.get(7).connections()).hasSize(1);
    }
  }

  @Test
  void aCallThatDecodesToTooMuchClosesItsSender() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH)) {
      List<Guest.Selection> heard = new ArrayList<>();
      worlds.server.on(Guest.Selection.class, (from, event) -> heard.add(event));
      // Before the welcome, which names the limit.
      World client = worlds.stranger();
      Connection link = client.connect(worlds.network.address(worlds.server));
      client.sendToServer(new Guest.Selection(Guest.tiles(20_000)));
      worlds.network.settle();
      assertThat(link.closeReason()).contains("Limits.maxHeldBytesPerClient");
      assertThat(heard).isEmpty();
    }
  }

  @Test
  void aSenderGoesByItsServersLimitIfThatIsHigher() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxHeldBytesPerClient(64 * MIB))) {
      List<Integer> sizes = new ArrayList<>();
      worlds.server.on(Guest.Selection.class, (from, event) -> sizes.add(event.tiles().size()));
      worlds.join().sendToServer(new Guest.Selection(Guest.tiles(200_000)));
      worlds.network.settle();
      assertThat(sizes).containsExactly(200_000);
    }
  }

  @Test
  void aSenderRefusesWhatItsServerWould() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH)) {
      World client = worlds.join();
      Guest.Selection huge = new Guest.Selection(Guest.tiles(20_000));
      assertThat(assertThrows(IllegalArgumentException.class, () -> client.sendToServer(huge)))
          .hasMessageThat()
          .contains("Limits.maxHeldBytesPerClient");
    }
  }

  @Test
  void actorsThatGrowFrameByFrameCloseTheirClientButChangingOnesDoNot() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH)) {
      worlds.server.accept(Guest.class);
      List<World> clients = join(worlds, 2);
      Connection link = clients.get(0).connections().get(0);
      Guest growing = new Guest();
      Guest changing = new Guest();
      clients.get(0).spawn(growing);
      clients.get(1).spawn(changing);
      for (int frame = 0; frame < 100; frame++) {
        growing.tiles.addAll(Guest.tiles(100));
        changing.motto = frame + "x".repeat(50_000);
        worlds.run(Duration.ofMillis(50), clients.get(0), clients.get(1), worlds.server);
      }
      assertThat(link.closeReason()).contains("Limits.maxHeldBytesPerClient");
      assertThat(worlds.server.all(Guest.class).get(0).motto).startsWith("99x");
    }
  }

  @Test
  void aBorrowerAnswersOnlyForWhatItAdds() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH)) {
      World client = worlds.join();
      Connection link = worlds.server.connections().get(0);
      Guest large = new Guest();
      large.tiles = Guest.tiles(20_000);
      int id = worlds.server.spawn(large);
      worlds.server.handOver(large, link);
      worlds.network.settle();
      for (int round = 0; round < 4; round++) {
        assertThat(link.closeReason()).isNull();
        client.find(id, Guest.class).tiles.addAll(Guest.tiles(round < 3 ? 1000 : 5000));
        worlds.network.settle();
      }
      assertThat(link.closeReason()).contains("Limits.maxHeldBytesPerClient");
      assertThat(large.tiles).hasSize(23_000);
    }
  }

  @Test
  void callsThatWaitForARecallAreLimitedInBytes() {
    try (Worlds worlds = new Worlds(ONE_MIB_EACH)) {
      Guest cart = new Guest();
      int id = worlds.server.spawn(cart);
      List<World> clients = join(worlds, 2);
      worlds.server.handOver(cart, worlds.server.connections().get(0));
      worlds.network.settle();
      worlds.network.stall(clients.get(0));
      worlds.server.recall(cart);
      World caller = clients.get(1);
      for (int i = 0; i < 10; i++) {
        ConnectionsGuestRpc.paint(caller, caller.find(id, Guest.class), Guest.tiles(2000));
        worlds.run(Duration.ofMillis(50), caller, worlds.server);
      }
      worlds.run(Duration.ofSeconds(6), worlds.server);
      assertThat(cart.slots[0]).isEqualTo(4000);
      assertThat(worlds.server.droppedCalls()).isEqualTo(8);
    }
  }

  @Test
  void joinersThatNeverReadTakeTurnsAndMakeWay() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxTotalQueuedBytes(4 * MIB))) {
      Guest large = new Guest();
      large.motto = "x".repeat(MIB);
      int id = worlds.server.spawn(large);
      World regular = worlds.join();
      for (int i = 0; i < 6; i++) {
        worlds.network.stall(worlds.network.addClient());
      }
      World late = worlds.network.addClient();
      for (int frame = 1; frame <= 500; frame++) {
        large.slot = frame % 4;
        worlds.network.advance(Duration.ofMillis(50));
        worlds.network.tick();
        assertThat(worlds.server.counters().queuedBytes()).isLessThan(5 * MIB);
        assertThat(regular.find(id, Guest.class).slot).isEqualTo(frame % 4);
      }
      assertThat(late.find(id, Guest.class).motto).hasLength(MIB);
    }
  }

  @Test
  void aCrowdOfHonestJoinersAllGetTheWorld() {
    try (Worlds worlds = new Worlds(Limits.defaults().withMaxTotalQueuedBytes(2 * MIB))) {
      Guest large = new Guest();
      large.motto = "x".repeat(MIB);
      worlds.server.spawn(large);
      for (int i = 0; i < 10; i++) {
        worlds.network.addClient();
      }
      worlds.network.settle();
      worlds.network.assertConverged();
      assertThat(worlds.server.connections()).hasSize(10);
    }
  }

  @Test
  void smallChangesToAHugeCollectionSlowTheirSender() {
    try (Worlds worlds = new Worlds()) {
      worlds.server.accept(Guest.class);
      List<Guest> updates = new ArrayList<>();
      worlds.server.onUpdate(Guest.class, updates::add);
      World client = worlds.join();
      Guest guest = new Guest();
      guest.tiles = Guest.tiles(50_000);
      client.spawn(guest);
      worlds.network.settle();
      for (int frame = 0; frame < 100; frame++) {
        guest.tiles.set(0, new Guest.Tile(-1, frame));
        client.tick();
      }
      worlds.network.tick();
      assertThat(updates.size()).isLessThan(50);
      worlds.network.settle();
      assertThat(updates).hasSize(100);
    }
  }

  private static List<World> join(Worlds worlds, int count) {
    List<World> clients = new ArrayList<>();
    while (clients.size() < count) {
      World client = worlds.join();
      client.on(Guest.Chunk.class, (from, chunk) -> {});
      clients.add(client);
    }
    return clients;
  }

  private static void broadcast(Worlds worlds, int count, int size) {
    for (int i = 0; i < count; i++) {
      worlds.server.sendToAll(new Guest.Chunk(i, new byte[size]));
      worlds.network.tick();
    }
  }
}

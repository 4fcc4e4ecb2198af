package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The examples of docs/guides/events.md. */
class EventsPageTest {
  @ReplicatedEvent
  record Chat(String text) {}

  @Replicated
  static class Shopper {
    @ReplicatedProperty int gold = 100;
    int cheers;

    @Rpc(To.AUTHORITY)
    boolean buy(String item, int count) {
      boolean affordable = "potion".equals(item) && count > 0 && count <= gold / 10;
      gold -= affordable ? 10 * count : 0;
      return affordable;
    }

    @Rpc(value = To.OBSERVERS, reliable = false)
    void cheer() {
      cheers++;
    }
  }

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final World client = network.client(0);
  private final List<String> screen = new ArrayList<>();

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void chat() {
    World friend = network.client(1);
    network.settle();

    server.on(Chat.class, (from, chat) -> server.sendToAllBut(from, chat));
    friend.on(Chat.class, (from, chat) -> screen.add(chat.text()));
    client.sendToServer(new Chat("hello"));

    network.settle();
    assertThat(screen).containsExactly("hello");
  }

  @Test
  void shopping() {
    Shopper shopper = new Shopper();
    int id = server.spawn(shopper);
    network.settle();
    server.setOwner(shopper, network.connectionTo(client));
    network.settle();
    Shopper replica = client.find(id, Shopper.class);

    CompletableFuture<Boolean> bought = ShopperRpc.buy(client, replica, "potion", 3);
    ShopperRpc.cheer(server, shopper);

    network.settle();
    assertThat(bought.getNow(false)).isTrue();
    assertThat(replica.gold).isEqualTo(70);
    assertThat(replica.cheers).isEqualTo(1);
  }
}

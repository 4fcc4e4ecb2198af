package dev.statecast.tests.construction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the game hears of objects that cannot be made as they were. */
class UnmakeableTest extends EveryWay {
  @Replicated
  abstract static class UnmadeOmen {
    @ReplicatedProperty UnmadeOdds odds;
  }

  static class UnmadeRaven extends UnmadeOmen {}

  @ReplicatedStruct
  static class UnmadeOdds {
    int wins;
    int games;
    final transient int percent;

    UnmadeOdds(int a, int b) {
      wins = a;
      games = b;
      percent = 100 * a / b;
    }
  }

  @ReplicatedStruct
  static class UnmadeOrder {
    int count;

    UnmadeOrder(int count) {
      if (count <= 0) {
        throw new IllegalArgumentException("count");
      }
      this.count = count;
    }
  }

  @ReplicatedEvent
  record UnmadePurchase(UnmadeOrder order) {}

  @Test
  void aStructsConstructorMayRefuseAClientsValueButNotTheServers() {
    World client = network.addClient();
    List<Integer> onServer = new ArrayList<>();
    List<Integer> onClient = new ArrayList<>();
    server.on(UnmadePurchase.class, (from, event) -> onServer.add(event.order().count));
    client.on(UnmadePurchase.class, (from, event) -> onClient.add(event.order().count));
    client.onWarning(warning -> {});
    network.settle();
    UnmadeOrder order = new UnmadeOrder(1);
    client.sendToServer(new UnmadePurchase(order));
    order.count = -1000;
    server.sendToAll(new UnmadePurchase(order));
    network.settle();

    client.sendToServer(new UnmadePurchase(order));
    network.settle();

    assertThat(onServer).containsExactly(1);
    assertThat(server.connections()).isEmpty();
    assertThat(onClient).containsExactly(-1000);
  }

  private final List<String> warnings = new ArrayList<>();

  @Test
  void anAnonymousSubclassOfAnAbstractClassNeedsAFactory() {
    server.onWarning(warnings::add);
    UnmadeOmen omen = new UnmadeOmen() {};

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(assertThrows(IllegalArgumentException.class, () -> server.spawn(omen)))
          .hasMessageThat()
          .containsMatch("UnmadeOmen, which is abstract; make it a named class.*world.factory");
    }

    server.factory(UnmadeOmen.class, UnmadeRaven::new, gone -> {});
    server.spawn(omen);
    network.settle();
    assertThat(warnings).hasSize(1);
  }

  @Test
  void aStructWhoseConstructorNeedsStandInsIsReportedOnce() throws IOException {
    World client = network.addClient();
    client.onWarning(warnings::add);
    for (int wins = 1; wins <= 2; wins++) {
      UnmadeRaven raven = new UnmadeRaven();
      raven.odds = new UnmadeOdds(wins, 4);
      server.spawn(raven);
    }
    network.settle();

    assertThat(client.all(UnmadeRaven.class).get(1).odds.wins).isEqualTo(2);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).contains("UnmadeOdds refuses zero or null");
    server.onWarning(warning -> {});
    String json = server.toJson(server.all(UnmadeRaven.class).get(0));
    assertThat(server.loadJson(json).skipped()).isEmpty();
  }
}

package dev.statecast.internal.tick;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.TestCores;
import dev.statecast.TestCores.Hero;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CoreTest {
  private final TestCores cores = new TestCores();
  private final Core server = cores.server;
  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void twoCoresWithNoFeatureReplicate() {
    Hero hero = cores.spawn();
    hero.gold = 1;
    hero.secret = 2;
    Core client = cores.join();
    Hero replica = cores.replica(client, hero);
    assertThat(List.of(replica.gold, replica.secret)).containsExactly(1, 0).inOrder();
    hero.gold = 3;
    server.authority.setOwner(hero, TestCores.peerOf(server));
    cores.settle();
    assertThat(List.of(replica.gold, replica.secret)).containsExactly(3, 2).inOrder();
    server.authority.despawn(hero);
    cores.settle();
    assertThat(client.actors.count()).isEqualTo(0);
  }

  @Test
  void tickHooksRunInTheOrderOfTheirMethods() {
    server.loop.hooks.add(recorder(TickHook.class));
    cores.tick(10);
    assertThat(heard)
        .containsExactly(
            "enterTick", "beforeReceive", "afterReceive", "beforeDiff", "afterTick", "exitTick")
        .inOrder();
    heard.clear();
    server.loop.tick(/* receives= */ false, /* sends= */ true);
    server.loop.close();
    server.loop.close();
    assertThat(heard)
        .containsExactly(
            "enterTick", "beforeDiff", "afterTick", "exitTick", "worldClosing", "worldClosed")
        .inOrder();
  }

  @Test
  void connectionHooksRunAroundTheGamesCallbacks() {
    server.peers.hooks.add(recorder(ConnectionHook.class));
    server.callbacks.opened.add(peer -> heard.add("game: opened"));
    server.callbacks.closed.add(peer -> heard.add("game: closed"));
    cores.join();
    assertThat(heard)
        .containsExactly("readHello", "admit", "writeWelcome", "hidesOpening", "game: opened")
        .inOrder();
    heard.clear();
    TestCores.peerOf(server).close("bye");
    cores.settle();
    assertThat(heard)
        .containsExactly(
            "dismissing",
            "closed",
            "delaysEnd",
            "hidesEnd",
            "announcingEnd",
            "game: closed",
            "released")
        .inOrder();
  }

  @Test
  void aCallbackCannotTick() {
    server.callbacks.opened.add(peer -> server.loop.tick(true, true));
    cores.join();
    assertThat(cores.errors.get(0)).hasMessageThat().contains("a callback cannot call tick()");
  }

  @Test
  void replicationGoesOnWhenStampsAreLowered() {
    Hero hero = cores.spawn();
    Core client = cores.join();
    server.env.context.stamp += 1 << 30;
    for (hero.gold = 1; hero.gold < 4; hero.gold++) {
      cores.settle();
      assertThat(cores.replica(client, hero).gold).isEqualTo(hero.gold);
    }
    assertThat(server.env.context.stamp).isLessThan(1000);
  }

  @Test
  void theWorldsCountersKeepTheTrafficOfClosedPeers() {
    cores.join();
    Peer peer = TestCores.peerOf(server);
    peer.close("bye");
    cores.settle();
    assertThat(server.peers.all).isEmpty();
    assertThat(peer.bytesSent()).isGreaterThan(0);
    assertThat(server.loop.counters.bytesSent()).isEqualTo(peer.bytesSent());
    assertThat(server.loop.counters.messagesReceived()).isEqualTo(peer.messagesReceived());
  }

  /** A hook that notes the name of each method that runs, and changes nothing. */
  private <H> H recorder(Class<H> type) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          heard.add(method.getName());
          return method.getReturnType() == boolean.class ? false : null;
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}

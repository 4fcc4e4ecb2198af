package dev.statecast.internal.channel;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Limits;
import dev.statecast.TestCores;
import dev.statecast.TestCores.Hero;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.Core;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChannelDirectoryTest {
  private final TestCores cores = new TestCores();
  private final ChannelDirectory directory = cores.server.directory;
  private final Channel room = directory.create("room", "arena", Map.of("map", "ice"));
  private final Core client = cores.join();
  private final Peer toServer = TestCores.peerOf(client);
  private final Peer toClient = TestCores.peerOf(cores.server);

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void aNameIsTakenUntilItsChannelCloses() {
    assertThrows(IllegalArgumentException.class, () -> directory.create("room", "", Map.of()));
    assertThrows(IllegalArgumentException.class, () -> directory.findOrCreate(""));
    assertThat(directory.matching("arena", Map.of("map", "ice"))).containsExactly(room);
    assertThat(directory.matching("arena", Map.of("map", "sand"))).isEmpty();
    room.close();
    assertThat(directory.all()).containsExactly(directory.global());
    assertThrows(IllegalStateException.class, () -> directory.requireOpen(room));
  }

  @Test
  void aRestoredChannelMayStillBeCreatedOnce() {
    NamedChannel restored = directory.restore(new ChannelInfo("hall", "old", Map.of("a", "1")));
    assertThat(directory.create("hall", "new", Map.of("b", "2"))).isSameInstanceAs(restored);
    assertThat(restored.info())
        .isEqualTo(new ChannelInfo("hall", "new", Map.of("a", "1", "b", "2")));
    assertThrows(IllegalArgumentException.class, () -> directory.create("hall", "", Map.of()));
    assertThat(directory.restore(new ChannelInfo("room", "old", Map.of())).type())
        .isEqualTo("arena");
  }

  @Test
  void aRequestIsGrantedOnlyIfADeciderSaysSo() {
    Hero hero = new Hero();
    cores.server.authority.spawn(hero, directory.requireOpen(room));
    assertThat(request("room", 0)).isFalse();
    directory.addDecider((peer, channel) -> true);
    assertThat(request("no such room", 0)).isFalse();
    assertThat(cores.replica(client, hero)).isNull();
    assertThat(request("room", 0)).isTrue();
    assertThat(cores.replica(client, hero)).isNotNull();
  }

  @Test
  void aRequestedIntervalIsCappedAtTheHorizon() {
    room.setOwner(toClient);
    assertThat(request("room", Integer.MAX_VALUE)).isTrue();
    assertThat(toClient.subscriptionTo(directory.requireOpen(room)).intervalNanos())
        .isEqualTo(Limits.defaults().horizon().toNanos());
  }

  @Test
  void aPeerEndsOnlyTheSubscriptionsThatItAskedFor() {
    directory.addDecider((peer, channel) -> true);
    Channel given = directory.findOrCreate("given");
    given.subscribe(toClient);
    for (String name : List.of("room", "given")) {
      assertThat(request(name, 0)).isTrue();
      toServer.cancelSubscription(name);
    }
    cores.settle();
    assertThat(room.subscribers()).isEmpty();
    assertThat(given.subscribers()).containsExactly(toClient);
  }

  @Test
  void anOwnedChannelIsNotDescribedAndClosesWithItsOwner() {
    assertThat(directory.describeChannels()).hasSize(1);
    room.setOwner(toClient);
    assertThat(directory.describeChannels()).isEmpty();
    client.loop.close();
    cores.settle();
    assertThat(room.isClosed()).isTrue();
  }

  private Boolean request(String name, int intervalMillis) {
    CompletableFuture<Boolean> granted = toServer.requestSubscription(name, intervalMillis);
    cores.settle();
    return granted.getNow(null);
  }
}

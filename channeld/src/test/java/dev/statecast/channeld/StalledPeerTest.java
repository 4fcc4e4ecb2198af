package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.ModelGateway.WEST;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.send;

import dev.statecast.spi.Link;
import dev.statecast.transport.shared.MemoryBudget;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One client stops, and neither the gateway's queue nor the server's memory may fill. */
class StalledPeerTest extends ModelFixture {
  private static final int GATEWAY_QUEUE = 128;

  @ParameterizedTest
  @CsvSource({"1, 1, 40", "1, 25, 40", "3, 9, 200", "8, 1, 40", "8, 4, 6000"})
  void whatWaitsForItFitsTheGatewaysQueue(int servers, int groups, int bytes) {
    List<Gateway> clients = List.of(model.connect(), model.connect(), model.connect());
    for (int i = 0; i < servers; i++) {
      Address address = WEST.named("s" + i);
      Host host = model.connect().listen(address, LIMIT);
      model.settle();
      for (Gateway client : clients) {
        Link link = client.dial(address, LIMIT);
        model.settle();
        pairs.add(new Pair((AcceptedLink) host.poll(), link, new ArrayDeque<>()));
      }
    }
    ModelGateway.Peer stalled = model.peers.get(1);
    Random random = new Random(servers);
    for (tick = 1; tick < 250; tick++) {
      stalled.stalled = tick > 50;
      for (Pair pair : pairs) {
        int flicker = random.nextInt(4) == 0 ? 1 << random.nextInt(groups) : 0;
        sendFrame(pair, ((1 << groups) - 1) ^ flicker, bytes, random.nextInt(8) / 7 * 20);
        send(pair.client(), new byte[1_000]);
        pair.server().poll();
      }
      pairs.forEach(pair -> pair.server().flush());
      model.pass(50);
      pairs.forEach(Pair::poll);
    }
    assertThat(pairs.get(1).expected()).isEmpty();
    assertThat(count(stalled.delivered, Pack.SHARED)).isGreaterThan(0);
    assertThat(pairs.get(0).expected().size()).isGreaterThan(0);
    pairs.get(0).server().close();
    pairs.remove(0);
    model.pass(VirtualLink.LINGER_MILLIS + 100);
    assertThat(stalled.longestQueue).isAtMost(GATEWAY_QUEUE);

    stalled.stalled = false;
    assertAllArrive();
  }

  @Test
  void aClientOfManyServersOpensAnotherSocket() {
    Gateway client = model.connect();
    for (int i = 0; i < Quota.MAX_LINKS; i++) {
      assertThat(client.canCarry(WEST.named("s" + i), /* toListen= */ false)).isTrue();
      client.dial(WEST.named("s" + i), LIMIT);
    }
    assertThat(client.canCarry(WEST, /* toListen= */ false)).isFalse();
  }

  @Test
  void sharingResumesAfterAStall() {
    Pair pair = connect(3).get(0);
    model.peers.get(1).stalled = true;
    shareTicks(200, 7);
    model.peers.get(1).stalled = false;
    for (int i = 0; i < 100; i++) {
      shareTicks(1, 7);
      pairs.forEach(Pair::poll);
    }
    model.peers.get(1).delivered.clear();
    shareTicks(1, 7);
    assertThat(count(model.peers.get(1).delivered, Pack.SHARED)).isEqualTo(3);
    assertThat(pair.server().queuedBytes()).isEqualTo(0);
  }

  @Test
  void aDiallerThatStatesNoShareIsLimitedByBytesAlone() {
    Pair pair = connect(1).get(0);
    model.peers.get(1).stalled = true;
    model.peers.get(1).send(Pack.up(1, 2, Note.write(Note.ACK, 1, 0)));
    model.settle();
    for (int i = 0; i < 1_000; i++) {
      send(pair.server(), "tiny");
    }
    assertThat(count(model.sent, Pack.DOWN))
        .isGreaterThan(Window.DIALLER_ACK_BYTES / Window.OVERHEAD);
  }

  @Test
  void unfinishedMessagesOfManyPeersShareOneLimit() {
    model.budget = new MemoryBudget(500_000);
    connect(10);
    for (int i = 0; i < 9; i++) {
      model.peers.get(i + 1).stalled = true;
      send(pairs.get(i).client(), new byte[LIMIT]);
      model.settle();
      assertThat(model.budget.heldBytes()).isAtMost(500_000);
    }
    assertThat(pairs.get(0).server().closeReason()).startsWith("the server's links hold over");
    send(pairs.get(9).client(), randomBytes(20_000));
    model.settle();
    assertThat(pairs.get(9).server().poll()).isEqualTo(ByteBuffer.wrap(randomBytes(20_000)));
  }
}

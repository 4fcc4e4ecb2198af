package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.ModelGateway.WEST;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.send;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Order, sharing and deadlines, under schedules that a real gateway shows only now and then. */
class SchedulesTest extends ModelFixture {
  @ParameterizedTest
  @MethodSource("seeds")
  void messagesArriveWholeAndInOrderWithNoBroadcastToSpare(int seed) {
    model = new ModelGateway(seed);
    connect(4);
    Random random = new Random(seed);
    int[] interests = {1, 1, 3, 7};
    for (tick = 1; tick < 300; tick++) {
      int size = random.nextInt(40) == 0 ? random.nextInt(60_000) : random.nextInt(500);
      for (int i = 0; i < pairs.size(); i++) {
        Pair pair = pairs.get(i);
        interests[i] = random.nextInt(15) == 0 ? random.nextInt(8) : interests[i];
        sendFrame(pair, interests[i], size + random.nextInt(10) / 9, random.nextInt(8) / 7 * size);
        if (random.nextInt(10) == 0) {
          byte[] heartbeat = randomBytes(random.nextInt(20));
          pair.expected().add(ByteBuffer.wrap(heartbeat));
          send(pair.server(), heartbeat);
        }
        if (random.nextInt(1 + i * i) == 0) {
          pair.poll();
        }
      }
      pairs.forEach(pair -> pair.server().flush());
      model.step();
    }
    assertAllArrive();
    assertThat(count(model.sent, Pack.SHARED)).isGreaterThan(100);
    // A broadcast that reached a peer unbidden would have been taken for the next one.
    shareTicks(3, 7);
    assertAllArrive();
  }

  @Test
  void underAStandingOrderATickIsOneMessage() {
    connect(5);
    shareTicks(2, 1);
    send(pairs.get(0).server(), new byte[0]);
    pairs.get(0).expected().add(ByteBuffer.allocate(0));
    model.sent.clear();
    shareTicks(10, 1);
    assertThat(model.sent.stream().map(Pack::type).distinct().toList())
        .containsExactly(Pack.SHARED);
    assertThat(model.sent).hasSize(10);
    assertAllArrive();
  }

  @Test
  void aPeerThatDoesNotPollIsUnsubscribedWithinTheWindow() {
    connect(3);
    Pair stalled = pairs.get(0);
    for (tick = 1; tick <= 100; tick++) {
      pairs.forEach(pair -> sendFrame(pair, 1, 10_000, 0));
      stalled.server().flush();
      model.settle();
      pairs.subList(1, 3).forEach(Pair::poll);
    }
    assertThat(count(model.peers.get(1).delivered, Pack.SHARED)).isAtMost(Window.BYTES / 10_000);
    assertThat(count(model.peers.get(2).delivered, Pack.SHARED)).isEqualTo(99);
    assertThat(stalled.server().queuedBytes()).isGreaterThan(800_000);
    assertAllArrive();
  }

  @Test
  void aMessageThatOverflowsAPacketIsNotLeftInTheGateway() {
    for (int seed = 0; seed < 20; seed++) {
      model = new ModelGateway(seed);
      pairs.clear();
      Pair pair = connect(1).get(0);
      send(pair.server(), randomBytes(4 * Window.PIECE_BYTES - 20));
      model.settle();
      assertThat(pair.client().poll()).isNotNull();
    }
  }

  @Test
  void anIdleChannelIsRemovedAndMadeAgain() {
    connect(2);
    shareTicks(3, 1);
    assertThat(model.channelCount()).isEqualTo(2);
    model.pass(Groups.IDLE_MILLIS + 100);
    assertThat(model.channelCount()).isEqualTo(1);
    shareTicks(3, 1);
    assertThat(model.channelCount()).isEqualTo(2);
    assertAllArrive();
  }

  @Test
  void framesGoOneByOneWhileTheGatewayMakesNoChannel() {
    connect(2);
    model.drops = pack -> pack.type() == Pack.CREATE;
    shareTicks(3, 1);
    assertAllArrive();
    model.drops = pack -> false;
    model.pass(Requests.TIMEOUT_MILLIS);
    shareTicks(3, 1);
    assertThat(count(model.sent, Pack.SHARED)).isEqualTo(2);
  }

  @Test
  void aMessageHasWaitedSinceItLeftTheGateway() {
    Pair pair = connect(1).get(0);
    send(pair.server(), "heartbeat");
    long before = System.nanoTime();
    model.settle();
    long after = System.nanoTime();
    long least = System.nanoTime() - after;
    assertThat(pair.client().poll()).isNotNull();
    long waited = pair.client().waitedNanos();
    assertThat(waited).isAtLeast(least);
    assertThat(waited).isAtMost(System.nanoTime() - before);
  }

  @Test
  void aLostBroadcastEndsTheLinkAtTheNextHeartbeat() {
    Pair pair = connect(2).get(0);
    shareTicks(3, 1);
    model.drops = pack -> pack.type() == Pack.SHARED;
    shareTicks(1, 1);
    send(pair.server(), "heartbeat");
    model.settle();
    assertThat(pair.client().closeReason()).isEqualTo("a message was lost in the gateway");
  }

  @ParameterizedTest
  @ValueSource(ints = {Pack.SHARED, Pack.DOWN})
  void withSnappyNoFrameIsDeliveredAfterALostMessage(int lostType) {
    model.offersSnappy = true;
    Pair pair = connect(2).get(0);
    shareTicks(3, 1);
    pair.poll();
    model.drops = pack -> pack.type() == lostType;
    shareTicks(1, 1);
    send(pair.server(), "a call");
    model.drops = pack -> false;
    shareTicks(3, 1);
    assertThat(pair.client().poll()).isNull();
  }

  @Test
  void aLostBroadcastShowsHoweverManyOtherChannelsSend() {
    Broadcast lost = new Broadcast(5, new byte[1], 0, 1);
    Broadcast next = new Broadcast(Broadcast.serialAfter(5, 5 + 128), new byte[1], 0, 1);
    assertThat(next.serial).isAtLeast(5 + 128);
    assertThat(next.check()).isEqualTo(lost.check() + 1);
  }

  @Test
  void aServerUnsubscribesAPeerBeforeItAnswersTheGoodbye() {
    Pair pair = connect(2).get(0);
    shareTicks(3, 1);
    model.sent.clear();
    pair.client().close();
    model.settle();
    assertThat(model.sent.stream().map(Pack::type).toList())
        .isEqualTo(List.of(Pack.UP, Pack.UNSUBSCRIBE, Pack.UNSUBSCRIBE, Pack.DOWN));
  }

  @Test
  void aSilentGatewayEndsTheLinksAndTheServerComesBack() {
    Pair pair = connect(1).get(0);
    model.pass(2 * Gateway.SILENCE_MILLIS);
    assertThat(pair.client().closeReason()).isNull();
    model.drops = pack -> true;
    model.pass(Gateway.SILENCE_MILLIS);
    assertThat(pair.client().closeReason()).isEqualTo("the gateway does not answer");
    assertThat(pair.server().closeReason()).isEqualTo("the gateway does not answer");
    assertThat(model.channelCount()).isEqualTo(0);
    model.drops = pack -> false;
    model.pass(Requests.TIMEOUT_MILLIS + 2 * Gateway.RECONNECT_MILLIS);
    assertThat(model.channelCount()).isEqualTo(1);
  }

  @Test
  void requestsThatAreNeverAnsweredFailWithAdvice() {
    Link lonely = model.connect().dial(WEST, LIMIT);
    model.pass(WEST.waitMillis());
    assertThat(lonely.closeReason()).endsWith("the gateway has no such server");

    model.drops = pack -> pack.type() == Pack.CREATE;
    Host host = model.connect().listen(WEST, LIMIT);
    model.pass(Requests.TIMEOUT_MILLIS + 100);
    assertThat(assertThrows(CompletionException.class, () -> host.bound.getNow(null)))
        .hasMessageThat()
        .endsWith("is that its port for servers?");

    model.drops = pack -> pack.type() == Pack.LIST;
    Link unlisted = model.connect().dial(WEST, LIMIT);
    model.pass(WEST.waitMillis());
    assertThat(unlisted.closeReason()).endsWith("start it with Statecast's clients.json");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rubbishFromOnePeerEndsOnlyItsLink(int seed) {
    connect(2);
    Pair rogue = pairs.remove(0);
    Random random = new Random(seed);
    for (int number = 0; number < 50; number++) {
      WireWriter note = Note.write(Note.DATA, 1, number);
      random.ints(4, 0, 1 << random.nextInt(31)).forEach(note::varint);
      model.peers.get(1).send(Pack.up(1, 2, note));
    }
    model.settle();
    assertThat(rogue.server().closeReason()).isNotNull();
    shareTicks(2, 1);
    assertAllArrive();
  }
}

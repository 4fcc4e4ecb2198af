package dev.statecast.testkit;

import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.awaitTrue;
import static dev.statecast.testkit.internal.Links.holds;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.receive;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What a world relies on in a {@link Transport}, as JUnit 5 tests. Extend it in your own tests,
 * which must have JUnit Jupiter. Each test starts with two transports and an open link between
 * them.
 */
public abstract class TransportContract {
  /** The limit on messages that each link starts with. */
  private static final int LIMIT = 2 << 20;

  private Transport listening;
  private Transport dialling;
  private Acceptor acceptor;
  private Link client;
  private Link server;

  /** For subclasses. */
  protected TransportContract() {}

  /** A new transport, which can reach the others that this method has made. */
  protected abstract Transport newTransport();

  /** An address that nothing listens on. */
  protected abstract URI freeAddress();

  /** What to dial to reach an acceptor's address. Override it to add options. */
  protected URI toDial(URI address) {
    return address;
  }

  /** What to listen on to take an acceptor's address again. Override it to add options. */
  protected URI toListenOn(URI address) {
    return address;
  }

  /** Whether links have datagrams. The tests expect few to be lost on one machine. */
  protected boolean hasDatagrams() {
    return false;
  }

  /** Whether links implement {@link Link#waitedNanos}. */
  protected boolean reportsWaits() {
    return false;
  }

  /** For tests of your own: the end of the open link that dialled. */
  protected final Link client() {
    return client;
  }

  /** For tests of your own: the end of the open link that was accepted. */
  protected final Link server() {
    return server;
  }

  private Link dial() {
    return dialling.connect(toDial(acceptor.uri()), LIMIT);
  }

  private Link accept() {
    return await("a link", acceptor::poll);
  }

  @BeforeEach
  final void connect() throws IOException {
    listening = newTransport();
    dialling = newTransport();
    acceptor = listening.listen(freeAddress(), LIMIT);
    client = dial();
    server = accept();
    send(client, "hello");
    assertEquals("hello", receiveText(server));
  }

  @AfterEach
  final void close() {
    server.close();
    dialling.close();
    listening.close();
  }

  @Test
  final void aNewLinkIsOpenAndEmpty() {
    assertNull(server.poll());
    assertNull(server.pollDatagram());
    assertNull(server.closeReason());
    assertEquals(0, server.queuedBytes());
    assertNull(acceptor.poll());
    assertTrue(listening.schemes().contains(acceptor.uri().getScheme()));
    assertFalse(server.remoteAddress().isEmpty());
    assertFalse(server.remoteHost().isEmpty());
  }

  @Test
  final void messagesOfEverySizeArriveWholeAndInOrderBothWays() {
    int[] sizes = {0, 1, 0, 125, 126, 65_536, 262_140, 262_141, 3, LIMIT, 0};
    for (int size : sizes) {
      for (Link sender : List.of(client, server)) {
        send(sender, randomBytes(size));
        send(sender, compressible(size));
      }
    }
    for (int size : sizes) {
      for (Link receiver : List.of(client, server)) {
        assertTrue(holds(receive(receiver), randomBytes(size)), size + " random bytes");
        assertTrue(holds(receive(receiver), compressible(size)), size + " compressible bytes");
      }
    }
    awaitTrue("empty queues", () -> client.queuedBytes() == 0 && server.queuedBytes() == 0);
  }

  @Test
  final void sendCopiesJustTheGivenRange() {
    byte[] bytes = "..abc..".getBytes(UTF_8);
    assertThrows(IndexOutOfBoundsException.class, () -> client.send(bytes, 5, 3));
    client.send(bytes, 2, 3);
    Arrays.fill(bytes, (byte) 0);
    assertEquals("abc", receiveText(server));
  }

  @Test
  final void aPolledMessageOutlivesLaterArrivals() {
    send(client, "first");
    ByteBuffer first = receive(server);
    send(client, "other");
    client.close();
    awaitEnd(server);
    assertEquals("first", UTF_8.decode(first).toString());
  }

  @Test
  final void aMessageHasWaitedSinceItArrived() {
    assumeTrue(reportsWaits());
    long beforeSending = System.nanoTime();
    send(client, "early");
    client.close();
    awaitEnd(server);
    long afterArrival = System.nanoTime();
    awaitTrue("a millisecond to pass", () -> System.nanoTime() - afterArrival > 1_000_000);
    assertEquals("early", receiveText(server));
    assertWaited(server, 1_000_000, beforeSending);
  }

  @Test
  final void aDatagramHasWaitedSinceItArrived() {
    assumeTrue(reportsWaits() && hasDatagrams());
    awaitTrue("datagrams to be allowed", () -> client.maxDatagramBytes() > 0);
    long beforeSending = System.nanoTime();
    await(
        "a datagram",
        () -> {
          client.sendDatagram(new byte[1], 0, 1);
          return server.pollDatagram();
        });
    assertWaited(server, 0, beforeSending);
  }

  private static void assertWaited(Link link, long leastNanos, long beforeSending) {
    long waited = link.waitedNanos();
    long most = System.nanoTime() - beforeSending;
    assertTrue(
        leastNanos <= waited && waited <= most,
        "waited " + waited + " ns, not from " + leastNanos + " to " + most);
  }

  @Test
  final void theAcceptedEndCanSpeakFirst() {
    Link silent = dial();
    send(accept(), "welcome");
    assertEquals("welcome", receiveText(silent));
  }

  @Test
  final void aLinkCanSendAndCloseWhileItIsDialling() {
    Link hasty = dial();
    send(hasty, "hello");
    hasty.close();
    assertEquals("hello", receiveText(accept()));
  }

  @Test
  final void messagesSentBeforeCloseCanBePolledAfterIt() {
    send(client, "goodbye");
    client.close();
    send(client, "too late");
    client.close();
    assertNotNull(client.closeReason());
    awaitEnd(server);
    assertEquals("goodbye", receiveText(server));
    assertNull(server.poll());
  }

  @Test
  final void theLastMessageArrivesThoughInputIsUnread() {
    byte[] message = randomBytes(1 << 20);
    for (int i = 0; i < 12; i++) {
      send(client, message);
    }
    send(server, "goodbye");
    server.close();
    assertEquals("goodbye", receiveText(client));
    assertNull(server.poll());
    awaitTrue("the queue to be freed", () -> client.queuedBytes() == 0);
  }

  @Test
  final void aMessageOverTheLimitEndsTheLinkWithBothSizes() {
    server.limitMessages(76);
    send(client, randomBytes(76));
    send(client, randomBytes(77));
    send(client, "after");
    assertTrue(holds(receive(server), randomBytes(76)));
    String reason = awaitRefusal(server);
    assertTrue(reason.contains("76") && reason.contains("77"), reason);
    awaitEnd(client);
  }

  @Test
  final void theLimitIsOnTheSizeBeforeAnyCompression() {
    server.limitMessages(50_000);
    send(client, new byte[50_000]);
    send(client, new byte[50_001]);
    send(client, "after");
    assertTrue(holds(receive(server), new byte[50_000]));
    String reason = awaitRefusal(server);
    assertTrue(reason.contains("50000"), reason);
  }

  @Test
  final void theFirstLimitsAreThoseOfListenAndConnect() throws IOException {
    Acceptor strict = listening.listen(freeAddress(), 3);
    send(dialling.connect(toDial(strict.uri()), LIMIT), "four");
    awaitRefusal(await("a link", strict::poll));
    Link strictClient = dialling.connect(toDial(acceptor.uri()), 3);
    send(accept(), "four");
    awaitRefusal(strictClient);
  }

  @Test
  final void aLimitCanBeRaised() {
    server.limitMessages(LIMIT + 1);
    send(client, randomBytes(LIMIT + 1));
    assertTrue(holds(receive(server), randomBytes(LIMIT + 1)));
  }

  @Test
  final void whatAStalledPeerHasNotTakenStaysQueuedAtTheSender() {
    byte[] message = randomBytes(1 << 20);
    int count = 24;
    for (int i = 0; i < count; i++) {
      send(client, message);
    }
    // Messages on another link of the same transports, during which all could have moved.
    Link otherClient = dial();
    Link otherServer = accept();
    for (int i = 0; i < 200; i++) {
      send(otherClient, "ping");
      receive(otherServer);
    }
    assertTrue(client.queuedBytes() > message.length, "the peer took all without being polled");
    for (int i = 0; i < count; i++) {
      assertTrue(holds(receive(server), message));
    }
    awaitTrue("an empty queue", () -> client.queuedBytes() == 0);
  }

  @Test
  final void theEndsCanLiveOnDifferentThreads() throws Exception {
    int count = 5_000;
    CompletableFuture<Void> sender =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < count; i++) {
                send(client, Integer.toString(i));
              }
            });
    for (int i = 0; i < count; i++) {
      assertEquals(Integer.toString(i), receiveText(server));
    }
    sender.get(30, SECONDS);
  }

  @Test
  final void datagramsArriveWholeAndBesideTheStream() {
    assumeTrue(hasDatagrams());
    for (Link sender : List.of(client, server)) {
      Link receiver = sender.equals(client) ? server : client;
      awaitTrue("datagrams to be allowed", () -> sender.maxDatagramBytes() > 0);
      for (int size : new int[] {1, sender.maxDatagramBytes()}) {
        byte[] expected = randomBytes(size);
        awaitTrue(
            "a datagram of " + size + " bytes",
            () -> {
              byte[] padded = new byte[size + 2];
              System.arraycopy(expected, 0, padded, 1, size);
              sender.sendDatagram(padded, 1, size);
              Arrays.fill(padded, (byte) 0);
              ByteBuffer datagram = receiver.pollDatagram();
              return datagram != null && holds(datagram, expected);
            });
      }
      assertNull(receiver.poll());
    }
  }

  @Test
  final void unpolledDatagramsAreBoundedAndTheOldestGo() {
    assumeTrue(hasDatagrams());
    awaitTrue("datagrams to be allowed", () -> client.maxDatagramBytes() > 0);
    int count = 5_000;
    for (int i = 0; i < count; i++) {
      client.sendDatagram(ByteBuffer.allocate(Integer.BYTES).putInt(i).array(), 0, Integer.BYTES);
      if (i % 50 == 0) {
        // Paces the sender, so that it is the receiver who must drop.
        send(client, "sync");
        receive(server);
      }
    }
    int held = 0;
    int newest = 0;
    for (ByteBuffer next = server.pollDatagram(); next != null; next = server.pollDatagram()) {
      held++;
      newest = Math.max(newest, next.getInt());
    }
    assertTrue(held < count * 9 / 10, held + " datagrams were held");
    assertTrue(newest > count * 9 / 10, "the newest was number " + newest);
  }

  @Test
  final void aDatagramThatCannotBeSentIsDropped() {
    assertTrue(hasDatagrams() || client.maxDatagramBytes() == 0);
    client.sendDatagram(new byte[LIMIT], 0, LIMIT);
    send(client, "still here");
    assertEquals("still here", receiveText(server));
    assertNull(server.pollDatagram());
    client.close();
    client.sendDatagram(new byte[1], 0, 1);
    awaitEnd(server);
    assertNull(server.pollDatagram());
  }

  @Test
  final void aTakenAddressIsRefused() {
    assertThrows(IOException.class, () -> dialling.listen(toListenOn(acceptor.uri()), LIMIT));
  }

  @Test
  final void closingAnAcceptorKeepsPolledLinks() {
    acceptor.close();
    assertNull(acceptor.poll());
    send(client, "still here");
    assertEquals("still here", receiveText(server));
  }

  @Test
  final void closingAnAcceptorWithoutLinksFreesItsAddress() throws IOException {
    Acceptor other = listening.listen(freeAddress(), LIMIT);
    URI address = other.uri();
    for (int i = 0; i < 20; i++) {
      other.close();
      other = listening.listen(toListenOn(address), LIMIT);
    }
    assertEquals(address, other.uri());
  }

  @Test
  final void closingAnAcceptorEndsUnpolledLinks() throws IOException {
    Acceptor other = listening.listen(freeAddress(), LIMIT);
    Link unpolled = dialling.connect(toDial(other.uri()), LIMIT);
    dial();
    accept();
    other.close();
    awaitEnd(unpolled);
  }

  @Test
  final void diallingNobodyEndsTheLink() {
    listening.close();
    Link link = dial();
    send(link, "anyone?");
    awaitEnd(link);
    awaitTrue("the queue to be freed", () -> link.queuedBytes() == 0);
  }

  @Test
  final void aUriWithoutAnAddressIsRefused() {
    URI bare = URI.create(acceptor.uri().getScheme() + ":nothing");
    assertThrows(IllegalArgumentException.class, () -> listening.listen(bare, LIMIT));
    assertThrows(IllegalArgumentException.class, () -> dialling.connect(bare, LIMIT));
  }

  @Test
  final void closingATransportFlushesAndEndsAllThatItMade() throws IOException {
    send(server, "shutting down");
    listening.close();
    assertEquals("shutting down", receiveText(client));
    awaitEnd(client);
    assertNotNull(server.closeReason());
    assertEquals(acceptor.uri(), dialling.listen(toListenOn(acceptor.uri()), LIMIT).uri());
    assertThrows(
        IllegalStateException.class, () -> listening.connect(toDial(acceptor.uri()), LIMIT));
  }

  /** Polls too, as a world does: a link may find a message too long only then. */
  private static String awaitRefusal(Link link) {
    String reason =
        await(
            "the link to end",
            () -> {
              assertNull(link.poll(), "a message over the limit, or one after it");
              return link.closeReason();
            });
    assertNull(link.poll());
    return reason;
  }

  private static byte[] compressible(int length) {
    byte[] bytes = randomBytes(length);
    for (int i = 0; i < length; i++) {
      bytes[i] &= 3;
    }
    return bytes;
  }
}

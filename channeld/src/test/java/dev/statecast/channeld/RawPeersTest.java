package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.RawPeer.payload;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The gateway with the shipped settings, and a server, as seen by peers that follow no rules. */
@RealGateway.Needed
class RawPeersTest {
  private final ChanneldTransport transport = new ChanneldTransport();
  private final String name = RealGateway.freeName();

  @AfterEach
  void close() {
    transport.close();
  }

  /** With {@code -Dgolden.update=true} it records the bytes for {@link CodecTest}. */
  @Test
  void theGatewayAnswersEachMessageAsExpected() throws IOException {
    Recording recording = new Recording();
    URI servers = RealGateway.forServers();
    URI clients = RealGateway.forClients();
    // One after the other, or the gateway may give two of them one id.
    try (RawPeer server = new RawPeer(recording.record("server", RawPeer.connect(servers)));
        RawPeer sibling = new RawPeer(recording.record("sibling", RawPeer.connect(servers)));
        RawPeer client = new RawPeer(recording.record("client", RawPeer.connect(clients)))) {
      Conversation.hold(server, sibling, client);
      if (Boolean.getBoolean("golden.update")) {
        recording.save(server.isOfferedSnappy);
      }
    }
  }

  @Test
  void aClientCanOnlyListAndSendItsOwnNotes() throws IOException {
    try (RawPeer rogue = client();
        RawPeer other = client();
        RawPeer server = new RawPeer(RawPeer.connect(RealGateway.forServers()))) {
      int channel = server.createChannel(name);
      server.subscribe(channel, other);
      WireWriter forged = Note.write(Note.END, 1, 0);
      rogue.send(
          Pack.subscribe(channel, rogue.id),
          Pack.unsubscribe(channel, other.id),
          Pack.down(channel, other.id, forged),
          Pack.shared(channel, forged),
          Pack.remove(channel),
          Pack.disconnect(other.id),
          Pack.create(name),
          Pack.list(name),
          Pack.up(channel, other.id, forged));

      assertThat(rogue.expect(Pack.LIST).fields().repeated(1)).hasSize(1);
      assertThat(server.expect(Pack.UP).fields().number(1)).isEqualTo(rogue.id);
      server.send(Pack.shared(channel, payload(new byte[1])), Pack.down(channel, rogue.id, forged));
      assertThat(other.expect(Pack.SHARED).fields().bytes(2)).hasLength(1);
      rogue.expect(Pack.DOWN);
    }
  }

  @Test
  void aPeerThatIgnoresTheWindowIsClosedAndKicked() throws IOException {
    try (RawPeer flooder = client()) {
      Acceptor acceptor = listen();
      Listing server = find(flooder);
      Link link = open(flooder, server, acceptor, 1);
      assertKicked(
          () -> {
            for (int number = 0; number < 20; number++) {
              WireWriter note = Note.write(Note.DATA, 1, number);
              Note.writeItem(note, Note.START, 16_000);
              Note.writeItem(note, Note.LITERAL, 16_000);
              note.raw(new byte[16_000], 0, 16_000);
              flooder.send(Pack.up(server.channel(), flooder.id, note));
            }
            readForEver(flooder);
          });
      assertThat(awaitEnd(link)).isEqualTo("the peer sent more than was acknowledged");
      assertStillServes(acceptor);
    }
  }

  @Test
  void aPeerThatSendsRubbishWithoutALinkIsKicked() throws IOException {
    try (RawPeer flooder = client()) {
      Acceptor acceptor = listen();
      int channel = find(flooder).channel();
      // KCP is too slow to pass the limit by bytes alone, but each note has a cost of its own too.
      Pack[] rubbish = new Pack[RealGateway.speaksKcp() ? 500 : 1];
      Arrays.fill(
          rubbish, Pack.up(channel, flooder.id, payload(new byte[16_000 / rubbish.length])));
      assertKicked(
          () -> {
            for (int i = 0; i < 100; i++) {
              flooder.send(rubbish);
            }
            readForEver(flooder);
          });
      assertStillServes(acceptor);
    }
  }

  @Test
  void aSecondLinkOfOnePeerReplacesTheFirst() throws IOException {
    try (RawPeer peer = client()) {
      Acceptor acceptor = listen();
      Listing server = find(peer);
      Link first = open(peer, server, acceptor, 1);
      Link second = open(peer, server, acceptor, 2);
      assertThat(first.closeReason()).isEqualTo("the peer has dialled again");
      assertStillServes(acceptor);
      assertThat(second.closeReason()).isNull();
    }
  }

  @Test
  void aServerThatChecksItsIdKeepsItsLinks() throws IOException {
    try (RawPeer peer = client();
        RawPeer silent = new RawPeer(RawPeer.connect(RealGateway.forServers()))) {
      Acceptor acceptor = listen();
      Link playing = open(peer, find(peer), acceptor, 1);
      String silentName = RealGateway.freeName();
      silent.createChannel(Listing.metadata(silentName, 1));
      Link unanswered =
          transport.connect(URI.create(RealGateway.forServers() + "#" + silentName), 10);
      // The check comes between two knocks.
      silent.expect(Pack.UP);
      silent.expect(Pack.UP);
      assertThat(awaitEnd(unanswered)).endsWith("the server does not answer");
      assertThat(playing.closeReason()).isNull();
    }
  }

  private static RawPeer client() throws IOException {
    return new RawPeer(RawPeer.connect(RealGateway.forClients()));
  }

  private Acceptor listen() throws IOException {
    return transport.listen(RealGateway.impatient(RealGateway.forServers(), name), 20_000);
  }

  private Listing find(RawPeer peer) throws IOException {
    peer.send(Listing.request(name));
    return Listing.read(peer.expect(Pack.LIST)).get(0);
  }

  private static Link open(RawPeer peer, Listing server, Acceptor acceptor, int id)
      throws IOException {
    long key = Integer.toUnsignedLong(server.key());
    peer.send(
        Pack.up(server.channel(), peer.id, Note.write(Note.OPEN, id, key)),
        Pack.up(server.channel(), peer.id, Note.write(Note.ACK, id, 0)));
    return await("a link", acceptor::poll);
  }

  private static void readForEver(RawPeer peer) throws IOException {
    while (true) {
      peer.next();
    }
  }

  private static void assertKicked(Executable flood) {
    assertThat(assertThrows(IOException.class, flood))
        .isNotInstanceOf(SocketTimeoutException.class);
  }

  private void assertStillServes(Acceptor acceptor) {
    send(transport.connect(RealGateway.impatient(RealGateway.forClients(), name), 10), "hello");
    assertThat(receiveText(await("a link", acceptor::poll))).isEqualTo("hello");
  }
}

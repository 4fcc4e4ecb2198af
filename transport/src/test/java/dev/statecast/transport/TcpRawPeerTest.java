package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.awaitTrue;
import static dev.statecast.testkit.internal.Links.holds;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.receive;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The other end is a plain socket, which sends and withholds bytes as it likes. */
class TcpRawPeerTest {
  private final NettyTransport transport = new NettyTransport();
  private final List<Socket> sockets = new ArrayList<>();
  private Acceptor acceptor;
  private Socket peer;
  private DataOutputStream out;
  private DataInputStream in;
  private Link link;

  @BeforeEach
  void connect() throws IOException {
    acceptor = transport.listen(URI.create("tcp://127.0.0.1:0"), 1_000);
    peer = dial();
    out = new DataOutputStream(peer.getOutputStream());
    in = new DataInputStream(peer.getInputStream());
    link = await("a link", acceptor::poll);
  }

  @AfterEach
  void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    transport.close();
  }

  @Test
  void aMessageFollowsItsBigEndianLength() throws IOException {
    send(link, new byte[258]);
    assertThat(in.readNBytes(4)).isEqualTo(new byte[] {0, 0, 1, 2});
    out.write(new byte[] {0, 0, 0, 2, 'h', 'i'});
    assertThat(receiveText(link)).isEqualTo("hi");
  }

  @Test
  void theTopBitIsNoPartOfTheLength() throws IOException {
    out.writeInt(-1);
    assertThat(awaitEnd(link))
        .isEqualTo("a message of 2147483647 bytes is over the limit of 1000 bytes");
    assertThat(in.read()).isEqualTo(-1);
  }

  @Test
  void theTopBitMarksRawDeflate() throws IOException {
    out.writeInt(0x80000007);
    out.write(HexFormat.of().parseHex("f248cdc9c90700"));
    assertThat(receiveText(link)).isEqualTo("Hello");
  }

  @Test
  void onlyLargeMessagesThatShrinkAreCompressed() throws IOException {
    acceptor = transport.listen(URI.create("tcp://127.0.0.1:0?compress=true"), 1_000);
    in = new DataInputStream(dial().getInputStream());
    link = await("a link", acceptor::poll);
    for (byte[] plain : List.of(new byte[Compression.MIN_BYTES - 1], randomBytes(5_000))) {
      send(link, plain);
      assertThat(in.readNBytes(in.readInt())).isEqualTo(plain);
    }
    send(link, new byte[Compression.MIN_BYTES]);
    int header = in.readInt();
    assertThat(header).isLessThan(0);
    assertThat(header & Integer.MAX_VALUE).isLessThan(100);
  }

  @Test
  void corruptCompressionEndsTheLink() throws IOException {
    out.write(new byte[] {(byte) 0x80, 0, 0, 1, 7});
    assertThat(await("the end", () -> link.poll() == null ? link.closeReason() : "a message"))
        .startsWith("a compressed message is corrupt");
  }

  @Test
  void aMessageCutShortIsNotDelivered() throws IOException {
    out.write(new byte[] {0, 0, 0, 2, 'h', 'i', 0, 0, 0, 9, 1, 2, 3});
    peer.close();
    assertThat(awaitEnd(link)).contains("cut short after 3 of 9 bytes");
    assertThat(receiveText(link)).isEqualTo("hi");
    assertThat(link.poll()).isNull();
  }

  @Test
  void aLengthCutShortIsNamed() throws IOException {
    out.writeShort(0);
    peer.close();
    assertThat(awaitEnd(link)).contains("cut short in its length");
  }

  @Test
  void aResetEndsTheLink() throws IOException {
    peer.setSoLinger(true, 0);
    peer.close();
    assertThat(awaitEnd(link)).startsWith("connection lost: ");
  }

  @Test
  void aFloodingPeerStillGetsAllThatWasSentBeforeClose() throws Exception {
    CompletableFuture<Void> flood = CompletableFuture.runAsync(this::floodWithEmptyMessages);
    receive(link);
    byte[] last = randomBytes(4 << 20);
    send(link, last);
    link.close();
    assertThat(in.readInt()).isEqualTo(last.length);
    assertThat(holds(ByteBuffer.wrap(in.readNBytes(last.length)), last)).isTrue();
    assertThat(in.read()).isEqualTo(-1);
    peer.close();
    flood.get(30, SECONDS);
  }

  @Test
  void closeGivesUpOnAPeerThatNeverReads() {
    send(link, new byte[48 << 20]);
    link.close();
    assertThat(link.queuedBytes()).isGreaterThan(0);
    awaitTrue("the queue to be dropped", () -> link.queuedBytes() == 0);
  }

  @Test
  void peersBeyondTheUnpolledLimitWaitTheirTurn() throws IOException {
    int count = Backlog.MAX_LINKS + 20;
    for (int i = 0; i < count; i++) {
      // An accepted link refuses this length at once, which shows that it was accepted.
      Socket socket = dial();
      new DataOutputStream(socket.getOutputStream()).writeInt(-1);
      if (i < Backlog.MAX_LINKS) {
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
      }
    }
    Socket waiting = sockets.get(Backlog.MAX_LINKS + 1);
    waiting.setSoTimeout(100);
    assertThrows(SocketTimeoutException.class, () -> waiting.getInputStream().read());
    for (int i = 0; i < count; i++) {
      assertThat(awaitEnd(await("link " + i, acceptor::poll))).contains("over the limit");
    }
  }

  private Socket dial() throws IOException {
    Socket socket = new Socket(InetAddress.getAllByName("127.0.0.1")[0], acceptor.uri().getPort());
    sockets.add(socket);
    socket.setSoTimeout(30_000);
    return socket;
  }

  private void floodWithEmptyMessages() {
    byte[] zeros = new byte[1 << 16];
    try {
      while (true) {
        out.write(zeros);
      }
    } catch (IOException expected) {
      // The flood lasts until the socket closes.
    }
  }
}

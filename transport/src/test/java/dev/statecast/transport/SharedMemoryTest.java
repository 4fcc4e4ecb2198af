package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.awaitTrue;
import static dev.statecast.testkit.internal.Links.holds;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static dev.statecast.testkit.internal.Links.receive;
import static dev.statecast.testkit.internal.Links.send;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import dev.statecast.transport.shared.MemoryBudget;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What many peers together can make a server hold. */
class SharedMemoryTest {
  private static final int CAPACITY = 2 << 20;
  private static final int MESSAGE = 300_000;
  private static final String EVICTED = "the server's links hold over " + CAPACITY + " bytes";
  private static final String UPGRADE =
      """
      GET / HTTP/1.1
      Connection: Upgrade
      Upgrade: websocket
      Sec-WebSocket-Key: a
      Sec-WebSocket-Version: 13

      """;

  private final MemoryBudget budget = new MemoryBudget(CAPACITY);
  private final Transport server = new NettyTransport(InetAddress::getAllByName, 30_000, budget);
  private final Transport clients = new NettyTransport();
  private final List<Socket> sockets = new ArrayList<>();

  @AfterEach
  void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    clients.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ws"})
  void unfinishedMessagesGiveWayToAPeerThatFinishes(String scheme) throws IOException {
    Acceptor acceptor = listen(scheme);
    List<Link> stalled = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      sendAllButOneByte(dial(acceptor), scheme);
      stalled.add(await("a link", acceptor::poll));
    }
    awaitTrue(
        "evictions",
        () ->
            stalled.stream().filter(link -> link.closeReason() == null).count() * MESSAGE
                <= CAPACITY);
    assertThat(awaitEnd(stalled.get(0))).startsWith(EVICTED);

    send(clients.connect(acceptor.uri(), MESSAGE), randomBytes(MESSAGE));
    assertThat(holds(receive(await("a link", acceptor::poll)), randomBytes(MESSAGE))).isTrue();
  }

  @Test
  void aPeerThatNeverReadsIsEndedAtTheLimit() throws IOException {
    Acceptor acceptor = listen("tcp");
    dial(acceptor);
    Link deaf = await("a link", acceptor::poll);
    for (int i = 0; i < 200 && deaf.closeReason() == null; i++) {
      send(deaf, new byte[MESSAGE]);
    }
    assertThat(deaf.closeReason()).startsWith(EVICTED);
    awaitTrue("its bytes to go", () -> deaf.queuedBytes() == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ws", "quic"})
  void wholeMessagesWaitInTheNetworkAndAllArrive(String scheme) throws IOException {
    Acceptor acceptor = listen(scheme);
    Link client = clients.connect(TestCertificate.SERVER.trust(acceptor.uri()), MESSAGE);
    Link accepted = await("a link", acceptor::poll);
    assertThat(accepted.poll()).isNull();
    byte[] chunk = randomBytes(20_000);
    for (int i = 0; i < 500; i++) {
      send(client, chunk);
    }
    awaitTrue("the inbox to fill", () -> budget.heldBytes() > CAPACITY / 2);
    for (int i = 0; i < 500; i++) {
      assertThat(holds(receive(accepted), chunk)).isTrue();
    }
    send(accepted, chunk);
    assertThat(holds(receive(client), chunk)).isTrue();
    awaitTrue(
        "an idle link to hold nothing", () -> accepted.poll() == null && budget.heldBytes() == 0);
  }

  @Test
  void theHostThatHoldsMostLosesALinkEvenIfEachOfItsLinksIsSmall() {
    List<String> evicted = new ArrayList<>();
    for (String host : List.of("player", "crowd", "crowd", "crowd", "crowd")) {
      MemoryBudget.Account account = budget.open(host);
      account.onEviction(reason -> evicted.add(host));
      account.add(host.equals("player") ? CAPACITY / 3 : CAPACITY / 5);
    }
    assertThat(evicted).containsExactly("crowd");
  }

  private Acceptor listen(String scheme) throws IOException {
    return server.listen(TestCertificate.SERVER.serve(scheme + "://127.0.0.1:0"), MESSAGE);
  }

  private Socket dial(Acceptor acceptor) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), acceptor.uri().getPort());
    sockets.add(socket);
    return socket;
  }

  private static void sendAllButOneByte(Socket socket, String scheme) throws IOException {
    DataOutputStream out = new DataOutputStream(socket.getOutputStream());
    if (scheme.equals("ws")) {
      out.write(UPGRADE.replace("\n", "\r\n").getBytes(UTF_8));
      assertThat(socket.getInputStream().read()).isEqualTo('H');
      // A final binary frame, with a 64-bit length and a mask of zeros.
      out.writeShort(0x82ff);
      out.writeLong(MESSAGE);
      out.writeInt(0);
    } else {
      out.writeInt(MESSAGE);
    }
    out.write(new byte[MESSAGE - 1]);
  }
}

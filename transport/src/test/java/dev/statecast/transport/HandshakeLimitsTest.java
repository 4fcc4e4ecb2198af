package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Peers that never finish a handshake, or start the wrong one. */
class HandshakeLimitsTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final Transport hasty = new NettyTransport(InetAddress::getAllByName, 100);
  private final Transport patient = new NettyTransport();

  @AfterEach
  void close() {
    hasty.close();
    patient.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "ws", "wss"})
  void aSilentClientIsClosed(String scheme) throws IOException {
    Acceptor acceptor = hasty.listen(TestCertificate.SERVER.serve(scheme + "://127.0.0.1:0"), 100);
    try (Socket silent = dial(acceptor)) {
      assertThat(awaitEnd(await("a link", acceptor::poll)))
          .isEqualTo("the " + scheme + " handshake failed: not finished in 100 ms");
      // At most an alert comes before the end.
      assertThat(silent.getInputStream().readAllBytes().length).isLessThan(100);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "ws", "wss", "quic"})
  void aSilentServerIsGivenUp(String scheme) throws IOException {
    try (ServerSocket tcp = new ServerSocket(0, 1, LOOPBACK);
        DatagramSocket udp = new DatagramSocket(0, LOOPBACK)) {
      int port = scheme.equals("quic") ? udp.getLocalPort() : tcp.getLocalPort();
      URI uri = TestCertificate.SERVER.trust(scheme + "://127.0.0.1:" + port);
      assertThat(awaitEnd(hasty.connect(uri, 100)))
          .containsMatch(
              "^cannot connect to .*: (not finished in|connection timed out after) 100 ms");
    }
  }

  @Test
  void plainTextOnATlsPortIsNamed() throws IOException {
    assertThat(answerTo("tls", "GET / HTTP/1.1\r\n\r\n", "")).endsWith("does not speak TLS");
  }

  @Test
  void aWebPageRequestIsToldToUpgrade() throws IOException {
    assertThat(answerTo("ws", "GET / HTTP/1.1\r\nHost: a\r\n\r\n", "HTTP/1.1 426"))
        .endsWith("not a request for a WebSocket");
  }

  @Test
  void anUpgradeWithoutAKeyIsRefused() throws IOException {
    String request =
        "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\r\n";
    assertThat(answerTo("ws", request, "HTTP/1.1 400")).contains("key");
  }

  @Test
  void endlessHeadersAreRefused() throws IOException {
    String request = "GET / HTTP/1.1\r\nCookie: " + "a".repeat(WebSocketUpgrade.MAX_HEADER_BYTES);
    assertThat(answerTo("ws", request, "")).contains("8192 in its headers");
  }

  /** The close reason, once the answer has been checked. */
  private String answerTo(String scheme, String request, String start) throws IOException {
    Acceptor acceptor =
        patient.listen(TestCertificate.SERVER.serve(scheme + "://127.0.0.1:0"), 100);
    try (Socket peer = dial(acceptor)) {
      peer.getOutputStream().write(request.getBytes(UTF_8));
      assertThat(new String(peer.getInputStream().readNBytes(start.length()), UTF_8))
          .isEqualTo(start);
      return awaitEnd(await("a link", acceptor::poll));
    }
  }

  private static Socket dial(Acceptor acceptor) throws IOException {
    Socket socket = new Socket(LOOPBACK, acceptor.uri().getPort());
    socket.setSoTimeout(30_000);
    return socket;
  }
}

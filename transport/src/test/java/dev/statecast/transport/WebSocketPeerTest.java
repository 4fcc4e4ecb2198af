package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.receiveText;
import static dev.statecast.testkit.internal.Links.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The other end is the JDK's WebSocket client, or a plain socket that writes frames by hand. */
class WebSocketPeerTest {
  private static final int LIMIT = 5_000;

  private final Transport transport = new NettyTransport();
  private final Socket peer = new Socket();
  private Acceptor acceptor;
  private Link link;

  @BeforeEach
  void listen() throws IOException {
    acceptor = transport.listen(URI.create("ws://127.0.0.1:0/game?compress=true"), LIMIT);
  }

  @AfterEach
  void close() throws IOException {
    peer.close();
    transport.close();
  }

  @Test
  void oneBinaryMessageIsOneMessageForAnotherClient() throws Exception {
    CompletableFuture<Integer> firstLength = new CompletableFuture<>();
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          private int length;

          @Override
          public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            length += part.remaining();
            if (last) {
              firstLength.complete(length);
            }
            socket.request(1);
            return null;
          }
        };
    WebSocket socket =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()
            .newWebSocketBuilder()
            .buildAsync(acceptor.uri(), listener)
            .get(30, SECONDS);
    link = await("a link", acceptor::poll);
    socket.sendBinary(UTF_8.encode("hel"), false).get(30, SECONDS);
    socket.sendPing(UTF_8.encode("between")).get(30, SECONDS);
    socket.sendBinary(UTF_8.encode("lo"), true).get(30, SECONDS);
    assertThat(receiveText(link)).isEqualTo("hello");
    // This client offers no compression, so it must get none.
    send(link, new byte[600_000]);
    assertThat(firstLength.get(30, SECONDS)).isEqualTo(600_000);
    socket.sendText("text", true).get(30, SECONDS);
    assertThat(awaitEnd(link)).contains("must be binary");
  }

  @Test
  void compressionIsThatOfBrowsers() throws IOException {
    assertThat(upgrade("permessage-deflate; client_max_window_bits"))
        .contains("permessage-deflate; server_no_context_takeover; client_no_context_takeover");
    // The example of RFC 7692, section 7.2.3.1.
    writeFrame(0xc2, 0xf2, 0x48, 0xcd, 0xc9, 0xc9, 0x07, 0x00);
    assertThat(receiveText(link)).isEqualTo("Hello");
    send(link, new byte[2_000]);
    assertThat(peer.getInputStream().read()).isEqualTo(0xc2);
    assertThat(peer.getInputStream().read()).isLessThan(100);
  }

  @Test
  void compressionThatWasNotAgreedIsRefused() throws IOException {
    assertThat(upgrade("other")).doesNotContain("deflate");
    writeFrame(0xc2, 0);
    assertThat(awaitEnd(link)).contains("not agreed");
  }

  @Test
  void aFrameThatNeverEndsIsHeldOnlyUpToTheLimit() throws IOException {
    upgrade("other");
    DataOutputStream out = new DataOutputStream(peer.getOutputStream());
    out.writeShort(0x82ff);
    out.writeLong(2_000_000_000);
    out.write(new byte[Integer.BYTES + LIMIT + 1]);
    assertThat(awaitEnd(link))
        .isEqualTo("a message of at least 5001 bytes is over the limit of 5000 bytes");
  }

  @Test
  void fragmentsCountTogether() throws IOException {
    upgrade("other");
    for (int i = 0; i <= LIMIT / 100; i++) {
      writeFrame(i == 0 ? 0x02 : 0x00, new int[100]);
    }
    assertThat(awaitEnd(link)).contains("at least 5100 bytes");
  }

  @Test
  void aPingIsAnswered() throws IOException {
    upgrade("other");
    writeFrame(0x89, 7);
    assertThat(peer.getInputStream().readNBytes(3)).isEqualTo(new byte[] {(byte) 0x8a, 1, 7});
  }

  @ParameterizedTest
  @ValueSource(ints = {0x89, 0x8a, 0x00})
  void aFloodOfFramesWithoutDataEndsTheLink(int firstByte) throws IOException {
    upgrade("other");
    writeFrame(0x02, 1);
    for (int i = 0; i < 10 * WebSocketFraming.MAX_IDLE_FRAMES_PER_SECOND; i++) {
      writeFrame(firstByte);
    }
    assertThat(awaitEnd(link)).contains("frames without data");
  }

  /** Returns the head of the answer. */
  private String upgrade(String extensions) throws IOException {
    peer.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), acceptor.uri().getPort()));
    peer.setSoTimeout(30_000);
    String request =
        "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
            + "Sec-WebSocket-Extensions: "
            + extensions
            + "\r\n\r\n";
    peer.getOutputStream().write(request.getBytes(UTF_8));
    DataInputStream in = new DataInputStream(peer.getInputStream());
    StringBuilder answer = new StringBuilder();
    while (answer.indexOf("\r\n\r\n") < 0) {
      answer.append((char) in.readUnsignedByte());
    }
    link = await("a link", acceptor::poll);
    return answer.toString();
  }

  /** With a mask of zeros. */
  private void writeFrame(int firstByte, int... payload) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(6 + payload.length);
    frame.put((byte) firstByte).put((byte) (0x80 | payload.length)).putInt(0);
    Arrays.stream(payload).forEach(value -> frame.put((byte) value));
    peer.getOutputStream().write(frame.array());
  }
}

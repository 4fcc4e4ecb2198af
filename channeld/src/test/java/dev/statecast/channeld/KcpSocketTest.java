package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.VirtualKcp.bytesOf;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.spi.Link;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.URI;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The transport over a real UDP socket, at which no gateway answers. */
class KcpSocketTest {
  private final ChanneldTransport transport = new ChanneldTransport();
  private DatagramSocket port;
  private URI uri;

  @BeforeEach
  void bind() throws IOException {
    port = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    port.setSoTimeout(30_000);
    uri = URI.create("channeld://127.0.0.1:" + port.getLocalPort() + "?kcp=true");
  }

  @AfterEach
  void close() {
    port.close();
    transport.close();
  }

  @Test
  void aPortThatTakesNothingIsNamed() throws IOException {
    // The port stays ours, but refuses every other sender.
    port.connect(port.getLocalSocketAddress());
    // Not every system reports a refusal.
    assertThat(awaitEnd(transport.connect(uri, 10)))
        .isAnyOf(
            "cannot connect to " + uri + ": no gateway takes KCP on that port",
            "cannot connect to " + uri + ": the gateway does not answer");
  }

  @Test
  void aSilentPortIsGivenUpAndToldGoodbyeBeforeTheTransportEnds() throws IOException {
    Link link = transport.connect(uri, 10);
    int conversation = Unpooled.wrappedBuffer(next()).getIntLE(0);
    assertThat(awaitEnd(link)).endsWith(uri + ": the gateway does not answer");
    transport.close();

    byte[] goodbye = bytesOf(KcpGoodbye.datagram(~conversation));
    byte[] datagram = next();
    while (Unpooled.wrappedBuffer(datagram).getIntLE(0) == conversation) {
      datagram = next();
    }
    assertThat(datagram).isEqualTo(goodbye);
    assertThat(next()).isEqualTo(goodbye);
  }

  @Test
  void aServerCannotListenOverKcp() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> transport.listen(uri, 10)))
        .hasMessageThat()
        .contains("KCP is for clients");
  }

  private byte[] next() throws IOException {
    DatagramPacket packet = UdpTap.receive(port);
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }
}

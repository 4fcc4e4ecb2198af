package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.awaitTrue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressTest {
  @Test
  void itHasOptionsAndAName() {
    Address address = Address.parse(URI.create("channeld://[::1]:9?websocket=true&wait=50#west"));
    assertThat(address).isEqualTo(new Address("[::1]", 9, Address.Carrier.WEB_SOCKET, "west", 50));
    assertThat(address.toString()).isEqualTo("channeld://[::1]:9?websocket=true#west");
  }

  @Test
  void kcpIsAnotherPortThanTcpOfTheSameNumber() {
    Address kcp = Address.parse(URI.create("channeld://host:9?kcp=true&websocket=false#west"));
    assertThat(kcp.toString()).isEqualTo("channeld://host:9?kcp=true#west");
    assertThat(kcp.hasSameGateway(Address.parse(URI.create("channeld://host:9")))).isFalse();
  }

  @Test
  void aGatewayWithAnUnderscoreIsAskedForByName() {
    Address address = Address.parse(URI.create("channeld://game_gateway:9?websocket=true"));
    EmbeddedChannel socket =
        new EmbeddedChannel(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                WebSocketFrames.install(channel.pipeline(), address);
              }
            });
    ByteBuf request = socket.readOutbound();
    assertThat(request.toString(UTF_8)).contains("host: game_gateway:9\r\n");
    request.release();
  }

  @ParameterizedTest
  @CsvSource({
    "channeld://host, host and port",
    "channeld://host:0, host and port",
    "channeld://host:1/west, after a #",
    "channeld://host:1#a%20b, needs a name",
    "channeld://host:1?compress=true, the options here are",
    "channeld://host:1?websocket, exactly one value",
    "channeld://host:1?websocket=yes, true or false",
    "channeld://host:1?kcp=1, true or false",
    "channeld://host:1?kcp=true&websocket=true, not both",
    "channeld://host:1?wait=-1, milliseconds"
  })
  void aMistakeIsNamed(String uri, String advice) {
    assertThat(assertThrows(IllegalArgumentException.class, () -> Address.parse(URI.create(uri))))
        .hasMessageThat()
        .contains(advice);
  }

  @Test
  void aWorldFindsTheSchemeAndSaysThatNoGatewayIsThere() throws IOException {
    try (Socket bound = new Socket();
        World world = new World(GameSchema.get())) {
      bound.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String uri = "channeld://127.0.0.1:" + bound.getLocalPort() + "#west";
      assertThat(assertThrows(UncheckedIOException.class, () -> world.listen(uri)))
          .hasMessageThat()
          .startsWith("cannot listen on " + uri + ": ");
      Connection connection = world.connect(uri);
      awaitTrue(
          "the end",
          () -> {
            world.tick();
            return connection.closeReason() != null;
          });
      assertThat(connection.closeReason()).startsWith("cannot connect to " + uri + ": ");
    }
  }
}

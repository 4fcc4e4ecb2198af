package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that stop in their first line, their headers or their body. */
class StalledRequestsTest {
  private static final String HEAD = "GET / HTTP/1.1\r\nHost: localhost\r\n";
  private static final String NO_BODY = HEAD + "Content-Length: 9\r\n\r\n";

  private final World world = new World(GameSchema.get());
  private final List<Socket> sockets = new ArrayList<>();
  private Site site;

  @AfterEach
  void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    site.close();
    world.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"G", HEAD, NO_BODY})
  void theyGiveWayToThePage(String unfinished) throws IOException {
    site = new Site(0, new Watch(world, () -> {}), Duration.ofDays(1));
    for (int i = 0; i < Workers.MAX_REQUESTS; i++) {
      send(unfinished);
    }
    for (int i = 0; i < 3; i++) {
      assertThat(answerTo(HEAD + "Connection: close\r\n\r\n")).startsWith("HTTP/1.1 200");
      send(unfinished);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"G", HEAD})
  void theyAreClosedWhenTheirTimeIsUp(String unfinished) throws IOException {
    site = new Site(0, new Watch(world, () -> {}), Duration.ofMillis(50));
    assertThat(answerTo(unfinished)).isEmpty();
  }

  private String answerTo(String request) throws IOException {
    return new String(send(request).getInputStream().readAllBytes(), UTF_8);
  }

  private Socket send(String request) throws IOException {
    Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(site.address()).getPort());
    sockets.add(socket);
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }
}

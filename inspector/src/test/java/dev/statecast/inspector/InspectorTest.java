package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Requests over loopback, written by hand because the JDK's clients keep some headers for
 * themselves.
 */
@Timeout(60)
class InspectorTest {
  private final World world = new World(GameSchema.get());
  private final Inspector inspector = Inspector.serve(world);
  private final URI address = URI.create(inspector.address());
  private final String host = "Host: " + address.getAuthority();
  private final String token = address.getFragment().replace("token=", "Authorization: Bearer ");

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void theWorldIsServedAsJsonInWhichTextStaysText() {
    Farm.Goat goat = new Farm.Goat();
    goat.name = "<b>\"\n";
    world.spawn(goat);

    String reply = whileTicking("GET /world?view=actors", host, token);

    assertThat(reply).startsWith("HTTP/1.1 200");
    assertThat(reply).contains("application/json");
    assertThat(reply).contains("\"name\":\"\\u003cb>\\\"\\u000a\"");
  }

  @Test
  void thePageNeedsNoTickAndMayLoadNothingFromElsewhere() {
    String reply = request("GET /", host);

    assertThat(reply).contains("<title>Statecast inspector</title>");
    assertThat(reply).contains("default-src 'none'");
    assertThat(reply).doesNotContain("Access-control");
  }

  @Test
  void aWorldThatDoesNotTickIsNeverRead() {
    assertThat(request("GET /world", host, token)).endsWith("The world is not ticking.");
  }

  @Test
  void theWorldNeedsThisInspectorsToken() {
    try (World second = new World(GameSchema.get())) {
      String another = Inspector.serve(second).address().replaceFirst(".*=", "");

      assertThat(status("GET /world", host)).isEqualTo(401);
      assertThat(status("GET /world", host, "Authorization: Bearer " + another)).isEqualTo(401);
      assertThat(status("GET /world", host, token + "0")).isEqualTo(401);
      assertThat(status("GET /world?" + address.getFragment(), host)).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: game.invalid",
        "Host: localhost.invalid:80",
        "Host: 127.0.0.1.invalid",
        "Host: localhost\r\nHost: game.invalid",
        "Accept: */*"
      })
  void otherHostNamesAreRefused(String header) {
    assertThat(status("GET /world", header, token)).isEqualTo(403);
    assertThat(status("GET /", header)).isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Origin: http://game.invalid",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site"
      })
  void otherOriginsAreRefusedEvenWithTheToken(String header) {
    assertThat(status("GET /world", host, token, header)).isEqualTo(403);
  }

  @Test
  void aTunnelMayChangeThePort() {
    assertThat(status("GET /world", "Host: localhost:9", "Origin: http://localhost:9", token))
        .isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "DELETE", "OPTIONS", "HEAD"})
  void onlyGetIsAllowed(String method) {
    assertThat(status(method + " /world", host, token)).isEqualTo(405);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/Guard.class", "/../inspector/app.js", "/%2e%2e/app.js", "/none.js"})
  void onlyThePagesOwnFilesAreServed(String path) {
    assertThat(status("GET " + path, host)).isEqualTo(404);
  }

  @Test
  void aBadQueryIsToldItsFault() {
    assertThat(request("GET /world?actor=goat", host, token))
        .endsWith("\"actor\" is not a whole number of 32 bits.");
    assertThat(status("GET /world?search=%zz", host, token)).isEqualTo(400);
    assertThat(status("GET /world?search=" + "a".repeat(5000), host, token)).isEqualTo(414);
  }

  @Test
  void aWorldHasOneInspectorAtATime() {
    assertThrows(IllegalStateException.class, () -> Inspector.serve(world));

    inspector.close();
    Inspector next = Inspector.serve(world, address.getPort());
    inspector.close();

    assertThat(next.address()).isNotEqualTo(inspector.address());
    assertThat(status("GET /", host)).isEqualTo(200);
  }

  @Test
  void itEndsWithItsWorld() {
    world.close();

    assertThrows(IllegalStateException.class, () -> Inspector.serve(world));
    try (World next = new World(GameSchema.get())) {
      assertThat(Inspector.serve(next, address.getPort()).address())
          .contains(address.getAuthority());
    }
  }

  @Test
  void aTakenPortIsNamed() {
    try (World second = new World(GameSchema.get())) {
      assertThat(
              assertThrows(
                  UncheckedIOException.class, () -> Inspector.serve(second, address.getPort())))
          .hasMessageThat()
          .startsWith("cannot serve the inspector on port " + address.getPort());
    }
  }

  @Test
  void itsThreadsLetTheJvmExit() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (World second = new World(GameSchema.get())) {
      Inspector.serve(second);
      request("GET /", host);

      assertThat(
              Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> !before.contains(thread))
                  .map(Thread::isDaemon)
                  .distinct())
          .containsExactly(true);
    }
  }

  private int status(String line, String... headers) {
    return Integer.parseInt(whileTicking(line, headers).substring(9, 12));
  }

  private String whileTicking(String line, String... headers) {
    CompletableFuture<String> reply = CompletableFuture.supplyAsync(() -> request(line, headers));
    while (!reply.isDone()) {
      world.tick();
      Thread.onSpinWait();
    }
    return reply.join();
  }

  private String request(String line, String... headers) {
    String head = line + " HTTP/1.1\r\n" + String.join("\r\n", headers);
    try (Socket socket = new Socket(InetAddress.getAllByName("127.0.0.1")[0], address.getPort())) {
      socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.statecast.sample.web;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageServerTest {
  private final HttpClient http = HttpClient.newHttpClient();
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    for (String name : List.of("index.html", "main.js", "style.css", "other.txt")) {
      Files.writeString(folder.resolve(name), name + " GAME_PORT");
    }
  }

  @Test
  void itServesOnlyThePagesOwnFiles() throws Exception {
    try (PageServer server = serveOn(0)) {
      assertThat(get(server, "/").body()).isEqualTo("index.html 7778");
      assertThat(get(server, "/main.js").body()).isEqualTo("main.js GAME_PORT");
      assertThat(get(server, "/other.txt").statusCode()).isEqualTo(404);
      assertThat(get(server, "/../" + folder.getFileName() + "/main.js").statusCode())
          .isEqualTo(404);
    }
  }

  @Test
  void aPortInUseIsNamed() {
    try (PageServer first = serveOn(0)) {
      assertThat(assertThrows(UncheckedIOException.class, () -> serveOn(first.port())))
          .hasMessageThat()
          .startsWith("cannot serve the page on port " + first.port());
    }
  }

  @Test
  void aPageThatIsNotBuiltSaysHowToBuildIt() throws IOException {
    Files.delete(folder.resolve("main.js"));

    assertThat(assertThrows(UncheckedIOException.class, () -> serveOn(0)))
        .hasMessageThat()
        .endsWith("main.js: -Pplay,web builds the page");
  }

  private PageServer serveOn(int port) {
    return new PageServer(
        folder, new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 7778);
  }

  private HttpResponse<String> get(PageServer server, String path) throws Exception {
    URI uri = URI.create("http://127.0.0.1:" + server.port() + path);
    return http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
  }
}

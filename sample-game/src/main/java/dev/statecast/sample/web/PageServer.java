package dev.statecast.sample.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves the page's three files. No request's path reaches the disk. */
public final class PageServer implements AutoCloseable {
  /** Were a player's words ever taken for markup, they could still run no script. */
  private static final String POLICY = "default-src 'self'; connect-src ws:; img-src data:";

  private record Content(String type, String text) {}

  private final Map<String, Content> contents;
  private final HttpServer server;

  /** So that a visitor who stalls holds up no other. */
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public PageServer(Path folder, InetSocketAddress address, int gamePort) {
    String html = read(folder, "index.html").replace("GAME_PORT", String.valueOf(gamePort));
    contents =
        Map.of(
            "/", new Content("text/html", html),
            "/main.js", new Content("text/javascript", read(folder, "main.js")),
            "/style.css", new Content("text/css", read(folder, "style.css")));
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot serve the page on port " + address.getPort() + ": " + e.getMessage(), e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private static String read(Path folder, String name) {
    Path file = folder.resolve(name);
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": -Pplay,web builds the page", e);
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Content content = contents.get(exchange.getRequestURI().getPath());
      if (content == null || !exchange.getRequestMethod().equals("GET")) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", content.type() + "; charset=utf-8");
      headers.set("Content-Security-Policy", POLICY);
      headers.set("Cache-Control", "no-store");
      byte[] bytes = content.text().getBytes(UTF_8);
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}

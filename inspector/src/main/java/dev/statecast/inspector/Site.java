package dev.statecast.inspector;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP server: the page's own files, and {@code /world} for what the page shows. */
final class Site {
  private static final byte[] LOOPBACK = {127, 0, 0, 1};

  /** For a request to arrive and its answer to leave. */
  static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  private static final int PATIENCE_SECONDS = 2;
  private static final Pattern FILE = Pattern.compile("/([a-z-]+\\.(html|css|js|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  /** Even a mistake in the page cannot turn a player's text into markup, or reach another host. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Guard guard = new Guard();
  private final Watch watch;
  private final HttpServer server;
  private final Workers workers;

  Site(int port, Watch watch, Duration timeLimit) throws IOException {
    workers = new Workers(timeLimit);
    this.watch = watch;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), port), 0);
    server.createContext("/", this::handle);
    server.setExecutor(workers);
    // The server's own thread is a daemon only if the thread that starts it is one.
    CompletableFuture.runAsync(server::start, task -> Workers.daemon(task).start()).join();
  }

  /** The token is in the fragment, which a browser never sends to anyone. */
  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/#token=" + guard.token;
  }

  void close() {
    server.stop(0);
    workers.close();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        guard.checkAny(exchange);
        String path = exchange.getRequestURI().getRawPath();
        if (path.equals("/world")) {
          guard.checkToken(exchange.getRequestHeaders());
          workers.admit();
          Query query = Query.parse(exchange.getRequestURI().getRawQuery());
          reply(exchange, HTTP_OK, "application/json", Json.write(ask(query)).getBytes(UTF_8));
        } else {
          replyWithFile(exchange, path.equals("/") ? "/index.html" : path);
        }
      } catch (Refusal refusal) {
        reply(exchange, refusal.status, "text/plain", refusal.reason.getBytes(UTF_8));
      }
    }
  }

  private Answer ask(Query query) throws Refusal {
    CompletableFuture<Snapshot> answer = watch.ask(query);
    try {
      return Answer.to(query, answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      answer.cancel(/* mayInterruptIfRunning= */ false);
      throw new Refusal(HTTP_UNAVAILABLE, "The world is not ticking.");
    } catch (ExecutionException e) {
      throw new Refusal(HTTP_INTERNAL_ERROR, "The inspector failed: " + e.getCause());
    } catch (RuntimeException e) {
      throw new Refusal(HTTP_INTERNAL_ERROR, "The inspector failed: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(HTTP_UNAVAILABLE, "The inspector has been closed.");
    }
  }

  private static void replyWithFile(HttpExchange exchange, String path)
      throws IOException, Refusal {
    Matcher name = FILE.matcher(path);
    try (InputStream file = name.matches() ? Site.class.getResourceAsStream(name.group(1)) : null) {
      if (file == null) {
        throw new Refusal(HTTP_NOT_FOUND, "There is no such page.");
      }
      reply(exchange, HTTP_OK, TYPES.getOrDefault(name.group(2), ""), file.readAllBytes());
    }
  }

  private static void reply(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type + "; charset=utf-8");
    headers.set("Content-Security-Policy", POLICY);
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cache-Control", "no-store");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}

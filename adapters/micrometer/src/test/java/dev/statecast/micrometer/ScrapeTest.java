package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.World;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ScrapeTest {
  private final World world = new World(GameSchema.get());
  private final String address = world.listen("mem://metrics-scrape");

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void noCounterGoesDownOverHttpWhileClientsComeAndGo() throws Exception {
    try (HTTPServer http = MetricsPageTest.serve(world, 0)) {
      CompletableFuture<Void> scraper = CompletableFuture.runAsync(() -> scrapeWhileItRises(http));
      Runner runner = new Runner();
      world.spawn(runner);
      int visits = 0;
      for (; !scraper.isDone(); visits++) {
        runner.x++;
        visit();
      }
      scraper.join();

      assertThat(get(http))
          .containsAtLeast(
              "statecast_disconnections_total{cause=\"remote\",peer=\"client\"}", (double) visits,
              "statecast_tick_seconds_count", (double) world.counters().ticks(),
              "statecast_sent_bytes_total", (double) world.counters().bytesSent());
    }
  }

  @Test
  void aScrapeIsAnsweredWhileATickIsStuck() throws Exception {
    try (HTTPServer http = MetricsPageTest.serve(world, 0)) {
      world.spawn(new Runner());
      world.tick();
      List<Map<String, Double>> scrapes = new ArrayList<>();
      world.onConnection(connection -> scrapes.add(get(http)));

      visit();

      assertThat(scrapes.get(0)).containsEntry("statecast_actors", 1.0);
    }
  }

  @Test
  void theWorldTicksAndClosesWhileAScrapeIsStuck() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new WorldMetrics(world).bindTo(registry);
    CompletableFuture<Void> entered = new CompletableFuture<>();
    CompletableFuture<Integer> answer = new CompletableFuture<>();
    Gauge.builder(
            "stuck",
            () -> {
              entered.complete(null);
              return answer.join();
            })
        .register(registry);
    CompletableFuture<String> scrape = CompletableFuture.supplyAsync(registry::scrape);
    entered.join();

    visit();
    world.close();
    answer.complete(7);

    assertThat(scrape.join()).contains("stuck 7");
  }

  private void visit() {
    try (World client = new World(GameSchema.get())) {
      Connection connection = client.connect(address);
      while (connection.state() != Connection.State.OPEN) {
        client.tick();
        world.tick();
      }
    }
    world.tick();
  }

  /** Ends once thirty scrapes have each seen more bytes than the one before. */
  private static void scrapeWhileItRises(HTTPServer http) {
    Map<String, Double> last = get(http);
    for (int rises = 0; rises < 30; ) {
      Map<String, Double> next = get(http);
      assertThat(next.keySet()).isEqualTo(last.keySet());
      last.forEach(
          (series, before) -> {
            if (series.matches("\\w+_(total|count|sum|bucket)\\b.*")) {
              assertWithMessage(series).that(next.get(series)).isAtLeast(before);
            }
          });
      String sent = "statecast_sent_bytes_total";
      rises += next.get(sent) > last.get(sent) ? 1 : 0;
      last = next;
    }
  }

  private static Map<String, Double> get(HTTPServer http) {
    try {
      String host = InetAddress.getLoopbackAddress().getHostAddress();
      URL url = new URI("http", null, host, http.getPort(), "/metrics", null, null).toURL();
      try (InputStream in = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
        return Readings.series(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    } catch (IOException | URISyntaxException e) {
      throw new AssertionError(e);
    }
  }
}

package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.rooms.RoomServer;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The code and the tables of docs/guides/metrics.md. */
class MetricsPageTest {
  private static final Path PAGE = Path.of("../../docs/guides/metrics.md");

  /** {@link ScrapeTest} runs it. */
  static HTTPServer serve(World world, int port) throws IOException {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new WorldMetrics(world).bindTo(registry);
    HTTPServer http =
        HTTPServer.builder()
            .inetAddress(InetAddress.getLoopbackAddress())
            .port(port)
            .registry(registry.getPrometheusRegistry())
            .buildAndStart();
    return http;
  }

  @Test
  void theTablesListEveryMeterAndNoOther() throws IOException {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    try (World world = new World(GameSchema.get());
        World duel = new World(GameSchema.get())) {
      Simulation simulation = Simulation.of(world, 60);
      RoomServer rooms = RoomServer.of(world);
      rooms.define("race", 8, Runner::new);
      Match match = Match.host(duel, MatchOptions.of(60));

      Tags tags = Tags.of("world", "desert");
      new WorldMetrics(world, tags).bindTo(registry);

      new RoomMetrics(rooms).bindTo(registry);

      new SimulationMetrics(simulation).bindTo(registry);
      new MatchMetrics(match).bindTo(registry);

      List<String> names =
          registry
              .scrape()
              .lines()
              .filter(line -> line.startsWith("# TYPE "))
              .map(line -> line.split(" ", -1)[2])
              .filter(name -> !name.endsWith("_max"))
              .toList();
      assertThat(firstColumns("statecast_\\w+")).containsExactlyElementsIn(names);
    }
  }

  @Test
  void theTableOfCausesListsEachOne() throws IOException {
    assertThat(firstColumns("(?!statecast_)[a-z_]+"))
        .containsExactlyElementsIn(
            Stream.of(CloseCause.values())
                .map(cause -> cause.name().toLowerCase(Locale.ROOT))
                .toList());
  }

  /** The code words of a form that stand in the first column of a table. */
  private static List<String> firstColumns(String form) throws IOException {
    Pattern word = Pattern.compile("`(" + form + ")`");
    return Files.readAllLines(PAGE).stream()
        .filter(line -> line.startsWith("| `"))
        .flatMap(line -> word.matcher(line.substring(0, line.indexOf('|', 1))).results())
        .map(found -> found.group(1))
        .toList();
  }
}

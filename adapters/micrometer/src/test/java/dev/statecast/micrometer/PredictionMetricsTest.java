package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.statecast.micrometer.Readings.value;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PredictionMetricsTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final Runner runner = new Runner();

  @BeforeEach
  void connect() {
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(80)));
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aClientsCorrectionsAndAServersIdleSteps() {
    Simulation onServer = Simulation.of(server, 50);
    Simulation onClient = Simulation.of(client, 50);
    new SimulationMetrics(onServer, Tags.of("world", "server")).bindTo(registry);
    new SimulationMetrics(onClient, Tags.of("world", "client")).bindTo(registry);
    onClient.input(Runner.Move.class, () -> new Runner.Move(1));
    server.spawn(runner);
    server.setOwner(runner, network.connectionTo(client));
    Ticks.play(network, 2);
    runner.x += 100;
    Ticks.play(network, 1);
    network.cutSilently(client);
    Ticks.play(network, 2);

    assertShows(onClient.steps(), "prediction.steps", "world", "client");
    assertShows(onClient.corrections(), "prediction.corrections", "world", "client");
    assertShows(onClient.replayedSteps(), "prediction.steps.replayed", "world", "client");
    assertShows(onServer.idleSteps(), "prediction.steps.idle", "world", "server");
    network.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void aMatchsRollbacksAndWaits() {
    Match host = Match.host(server, MatchOptions.of(50).withInputDelay(2));
    Match guest = Match.join(client, client.connections().get(0));
    new MatchMetrics(host).bindTo(registry);
    guest.input(Runner.Move.class, () -> new Runner.Move((int) guest.step() / 10));
    for (Match match : List.of(host, guest)) {
      match.onJoin(
          (step, player) -> {
            Runner own = new Runner();
            step.spawn(own);
            match.steer(own, player);
          });
    }
    Ticks.play(network, 3);
    network.cutSilently(client);
    Ticks.play(network, 1);

    assertShows(host.rollbacks(), "match.rollbacks");
    assertShows(host.replayedSteps(), "match.steps.replayed");
    assertShows(host.waitedSteps(), "match.steps.waited");
    assertShows(2, "match.input.delay");
  }

  private void assertShows(long expected, String name, String... tags) {
    assertWithMessage(name).that(expected).isGreaterThan(0);
    assertWithMessage(name).that(value(registry, name, tags)).isEqualTo((double) expected);
  }
}

package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.micrometer.Readings.counts;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ClusterPlan;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.testkit.TestNetwork;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosesTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private TestNetwork network;
  private World server;

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aReasonNeitherBecomesATagNorChoosesTheCause() {
    serve(WorldOptions.defaults());
    int meters = registry.getMeters().size();
    for (String reason : List.of("too slow: ha", "bad input: ha", "timed out", "\"} 1\nforged{")) {
      join().connections().get(0).close(reason);
      network.connectionTo(join()).close(reason);
    }
    network.settle();

    assertThat(counts(registry, "disconnections"))
        .containsExactly("remote client", 4, "local client", 4);
    assertThat(registry.getMeters()).hasSize(meters);
  }

  @Test
  void aClientCountsItsServerAndADialThatFails() {
    serve(WorldOptions.defaults());
    World client = join();
    MeterRegistry own = new SimpleMeterRegistry();
    new WorldMetrics(client).bindTo(own);

    network.connectionTo(client).close("bye");
    network.settle();
    network.failDialling(client, Duration.ofMinutes(1));
    network.link(client, server);
    network.settle();

    assertThat(counts(own, "disconnections"))
        .containsExactly("remote server", 1, "link_lost server", 1);
    assertThat(counts(own, "refusals")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aCutAndASilenceKeepTheirCausesThroughAGracePeriod(int graceSeconds) {
    serve(
        WorldOptions.defaults()
            .withResumeGrace(Duration.ofSeconds(graceSeconds))
            .withLimits(Limits.defaults().withTimeout(Duration.ofSeconds(3))));
    World cut = join();
    World silent = join();
    network.failDialling(cut, Duration.ofMinutes(1));
    network.failDialling(silent, Duration.ofMinutes(1));

    network.cut(cut);
    network.cutSilently(silent);
    Ticks.play(network, 6);

    assertThat(counts(registry, "disconnections"))
        .containsExactly("link_lost client", 1, "timeout client", 1);
  }

  @Test
  void badInput() {
    serve(WorldOptions.defaults());
    network.inject(join(), server, new byte[] {-1, -1, -1});
    network.settle();

    assertThat(counts(registry, "disconnections")).containsExactly("bad_input client", 1);
  }

  @Test
  void anExceptionInTheGameIsCountedByTheTickThatThrowsIt() {
    serve(WorldOptions.defaults());
    World client = join();
    Runner runner = new Runner();
    server.spawn(runner);
    server.setOwner(runner, network.connectionTo(client));
    network.settle();

    RunnerRpc.divide(client, client.all(Runner.class).get(0), 0);
    client.tick();
    assertThrows(ReplicationException.class, server::tick);

    assertThat(counts(registry, "disconnections")).containsExactly("game_error client", 1);
  }

  @Test
  void aClientThatStopsReading() {
    serve(
        WorldOptions.defaults()
            .withLimits(
                Limits.defaults().withMaxQueuedBytes(100).withHorizon(Duration.ofSeconds(2))));
    network.stall(join());
    for (int i = 0; i < 100; i++) {
      server.spawn(new Runner());
    }
    Ticks.play(network, 4);

    assertThat(counts(registry, "disconnections")).containsExactly("too_slow client", 1);
  }

  @Test
  void loginsThatAreRefusedFailOrHang() {
    serve(
        WorldOptions.defaults()
            .withLimits(Limits.defaults().withHandshakeTimeout(Duration.ofSeconds(1))));
    server.onWarning(warning -> {});
    server.authenticate(
        (connection, token) ->
            switch (token) {
              case "wrong" -> CompletableFuture.completedFuture(Login.refuse("not " + token));
              case "breaks" -> throw new IllegalStateException(token);
              default -> new CompletableFuture<>();
            });
    for (String token : List.of("wrong", "wrong", "breaks", "hangs")) {
      network
          .addWorld(token, GameSchema.get(), WorldOptions.defaults())
          .connect(network.address(server), token);
    }
    Ticks.play(network, 2);

    assertThat(counts(registry, "refusals"))
        .containsExactly("login_refused", 2, "game_error", 1, "timeout", 1);
    assertThat(counts(registry, "disconnections")).isEmpty();
  }

  @Test
  void aClientOfAnotherVersion() {
    serve(WorldOptions.defaults());
    String source = "package old; @dev.statecast.annotations.Replicated class Walker {}";
    network.addClient(
        SchemaSources.of("old.Walker", source).compile().schema(), WorldOptions.defaults());
    network.settle();

    assertThat(counts(registry, "refusals")).containsExactly("incompatible", 1);
  }

  @Test
  void aTakenIdAndAFullServer() {
    serve(WorldOptions.defaults().withLimits(Limits.defaults().withMaxConnections(1)));
    network.addClient(GameSchema.get(), WorldOptions.defaults().withConnectionId(1));
    network.settle();
    join();
    join();

    assertThat(counts(registry, "refusals")).containsExactly("incompatible", 1, "full", 1);
  }

  @Test
  void aMatchThatIsFullOrDesyncs() {
    serve(WorldOptions.defaults());
    Match host = Match.host(server, MatchOptions.of(50).withPlayers(2));
    host.onDesync(desync -> {});
    Runner runner = new Runner();
    server.spawn(runner);
    for (int i = 0; i < 2; i++) {
      World guest = join();
      Match.join(guest, guest.connections().get(0)).onDesync(desync -> {});
      Ticks.play(network, 1);
    }
    assertThat(counts(registry, "disconnections")).containsExactly("full client", 1);

    runner.drift = 1;
    Ticks.play(network, 5);

    assertThat(counts(registry, "disconnections"))
        .containsExactly("full client", 1, "desync client", 1);
  }

  @Test
  void aClustersServersAreNoClientsAndAKickOnOneIsCountedOnBoth() {
    serve(WorldOptions.defaults().withConnectionId(1));
    World east =
        network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
    MeterRegistry inEast = new SimpleMeterRegistry();
    new WorldMetrics(east).bindTo(inEast);
    ClusterPlan plan =
        ClusterPlan.withSecret("sixteen characters or more")
            .withServer(1, network.address(server))
            .withServer(2, network.address(east));
    server.join(plan);
    east.join(plan);
    Ticks.play(network, 2);
    World client = join();
    Ticks.play(network, 2);
    assertThat(Readings.value(inEast, "connections", "peer", "server")).isEqualTo(1);
    assertThat(Readings.value(inEast, "connections", "peer", "client")).isEqualTo(1);

    network.stall(client);
    network.connectionTo(client).close("banned");
    Ticks.play(network, 1);

    assertThat(counts(registry, "disconnections")).containsEntry("local client", 1);
    assertThat(counts(inEast, "disconnections")).containsEntry("other_server client", 1);
    assertThat(counts(registry, "refusals")).isEmpty();
    assertThat(counts(inEast, "refusals")).isEmpty();
  }

  private void serve(WorldOptions options) {
    network = new TestNetwork(GameSchema.get(), options);
    server = network.server();
    new WorldMetrics(server).bindTo(registry);
  }

  private World join() {
    World client = network.addClient();
    for (int i = 0; i < 5; i++) {
      network.tick();
    }
    return client;
  }
}

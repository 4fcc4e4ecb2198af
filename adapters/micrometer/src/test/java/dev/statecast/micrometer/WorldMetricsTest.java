package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.statecast.micrometer.Readings.value;

import com.sun.management.ThreadMXBean;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldCounters;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.TestNetwork;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.distribution.CountAtBucket;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorldMetricsTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final TestNetwork network =
      new TestNetwork(
          GameSchema.get(), WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(20)));
  private final World server = network.server();
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void metersEqualTheWorldsCountersAlsoAfterAClientHasGone() {
    new WorldMetrics(server).bindTo(registry);
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(30)));
    World leaver = network.addClient();
    World stalled = network.addClient();
    World caller = network.addClient();
    Runner runner = new Runner();
    server.spawn(runner);
    server.spawn(new Runner());
    Ticks.play(network, 3);
    leaver.close();
    network.stall(stalled);
    RunnerRpc.divide(caller, caller.all(Runner.class).get(0), 1);
    RunnerRpc.divide(server, new Runner(), 1);
    RunnerRpc.divide(server, new Runner(), 1);
    runner.x++;
    Ticks.play(network, 1);
    server.tick();

    WorldCounters counters = server.counters();
    Map<String, Number> expected =
        Map.of(
            "sent",
            counters.bytesSent(),
            "received",
            counters.bytesReceived(),
            "messages.sent",
            counters.messagesSent(),
            "messages.received",
            counters.messagesReceived(),
            "queued",
            counters.queuedBytes(),
            "rtt",
            counters.rttMillis() / 1000,
            "rtt.network",
            counters.networkRttMillis() / 1000,
            "actors",
            2,
            "calls.refused",
            1,
            "calls.dropped",
            2);
    expected.forEach(
        (name, number) -> {
          assertWithMessage(name).that(number.doubleValue()).isGreaterThan(0);
          assertWithMessage(name)
              .that(value(registry, name))
              .isWithin(1e-9)
              .of(number.doubleValue());
        });
    assertThat(value(registry, "connections", "peer", "client")).isEqualTo(2);
    assertThat(value(registry, "connections", "peer", "server")).isEqualTo(0);
  }

  @Test
  void aScrapeBeforeTheNextTickIsRight() {
    World client = network.addClient();
    server.spawn(new Runner());
    network.settle();

    new WorldMetrics(client).bindTo(registry);

    assertThat(value(registry, "actors")).isEqualTo(1);
    assertThat(value(registry, "connections", "peer", "server")).isEqualTo(1);
  }

  @Test
  void aConnectionThatResumesIsSuspendedAndNeverClosed() {
    new WorldMetrics(server).bindTo(registry);
    World client = network.addClient();
    network.settle();

    network.failDialling(client, Duration.ofSeconds(2));
    network.cut(client);
    Ticks.play(network, 1);
    assertThat(value(registry, "connections.suspended")).isEqualTo(1);
    network.settle();

    assertThat(value(registry, "connections.suspended")).isEqualTo(0);
    assertThat(value(registry, "connections", "peer", "client")).isEqualTo(1);
    assertThat(Readings.counts(registry, "disconnections")).isEmpty();
    assertThat(Readings.counts(registry, "refusals")).isEmpty();
  }

  @Test
  void oneSlowTickShowsInTheBucketsTheMaximumAndItsPhase() {
    new WorldMetrics(server).bindTo(registry);
    server.onConnection(connection -> spendMillis(20));
    network.addClient();
    Ticks.play(network, 1);

    Timer tick = registry.get("statecast.tick").timer();
    assertThat(tick.count()).isEqualTo(50);
    assertThat(tick.max(TimeUnit.MILLISECONDS)).isAtLeast(20);
    assertThat(phase("receive").max(TimeUnit.MILLISECONDS)).isAtLeast(20);
    CountAtBucket frame = tick.takeSnapshot().histogramCounts()[4];
    assertThat(frame.bucket(TimeUnit.MILLISECONDS)).isEqualTo(16);
    assertThat(frame.count()).isLessThan(50);
  }

  @Test
  void aSendAndTheReceivesBeforeItAreOneTick() {
    new WorldMetrics(server).bindTo(registry);
    for (int i = 0; i < 3; i++) {
      server.receive();
      server.receive();
      server.send();
    }

    WorldCounters counters = server.counters();
    assertThat(registry.get("statecast.tick").timer().count()).isEqualTo(3);
    assertThat(phase("receive").count()).isEqualTo(3);
    assertThat(phase("receive").totalTime(TimeUnit.NANOSECONDS))
        .isEqualTo((double) counters.receiveNanos());
    assertThat(phase("diff").totalTime(TimeUnit.NANOSECONDS))
        .isEqualTo((double) counters.diffNanos());
    assertThat(phase("send").totalTime(TimeUnit.NANOSECONDS))
        .isEqualTo((double) counters.sendNanos());
  }

  @Test
  void theTickInWhichTheyAreCreatedIsNotTimed() {
    server.onConnection(connection -> new WorldMetrics(server).bindTo(registry));
    network.addClient();
    while (registry.getMeters().isEmpty()) {
      network.tick();
    }
    assertThat(registry.get("statecast.tick").timer().count()).isEqualTo(0);

    network.tick();
    assertThat(registry.get("statecast.tick").timer().count()).isEqualTo(1);
  }

  @Test
  void aTickMakesNoGarbage() {
    try (World world = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      Simulation simulation = Simulation.of(world, 1);
      RoomServer rooms = RoomServer.of(world);
      rooms.define("race", 8, Runner::new);
      client.connect(world.listen("mem://metrics-garbage"));
      while (world.connections().isEmpty()) {
        client.tick();
        world.tick();
      }
      long without = leastGarbage(world);
      for (MeterRegistry each :
          List.of(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT), registry)) {
        new WorldMetrics(world).bindTo(each);
        new RoomMetrics(rooms).bindTo(each);
        new SimulationMetrics(simulation).bindTo(each);
      }

      assertThat(leastGarbage(world)).isAtMost(without);
    }
  }

  /** The least of several runs, since a heartbeat or a step may fall into one. */
  private static long leastGarbage(World world) {
    long least = Long.MAX_VALUE;
    for (int run = 0; run < 10; run++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100; i++) {
        world.tick();
      }
      least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }

  private Timer phase(String name) {
    return registry.get("statecast.tick.phase").tag("phase", name).timer();
  }

  private static void spendMillis(int millis) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < millis * 1_000_000L) {
      Thread.onSpinWait();
    }
  }
}

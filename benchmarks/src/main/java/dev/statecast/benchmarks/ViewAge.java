package dev.statecast.benchmarks;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How long ago the server sent what a client shows, at every moment of five virtual minutes in
 * which twenty actors move. The network is the testkit's model, so each run gives the same figures.
 */
final class ViewAge {
  private static final int ACTORS = 20;
  private static final int STEP_MILLIS = 2;
  private static final int WARM_UP_MILLIS = 2_000;
  private static final int MEASURED_MILLIS = 300_000;

  private ViewAge() {}

  static void run() {
    print(
        "frames/s",
        "round trip ms",
        "loss",
        "frames by",
        "mean ms",
        "p95 ms",
        "p99 ms",
        "max ms",
        "bytes/s");
    print("--:", "--:", "--:", "---", "--:", "--:", "--:", "--:", "--:");
    for (int framesPerSecond : new int[] {20, 50}) {
      for (int roundTripMillis : new int[] {100, 200}) {
        measure(framesPerSecond, roundTripMillis, 0, /* datagrams= */ false);
        measure(framesPerSecond, roundTripMillis, 5, /* datagrams= */ false);
        measure(framesPerSecond, roundTripMillis, 5, /* datagrams= */ true);
      }
    }
  }

  /** The position tells the client's side when it was sent. */
  static void move(List<Actor> actors, int now) {
    for (Actor actor : actors) {
      actor.x = now;
      actor.y = -now;
    }
  }

  private static void measure(
      int framesPerSecond, int roundTripMillis, int lossPercent, boolean datagrams) {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      World server = network.server();
      World client = network.client(0);
      List<Actor> actors = Stream.generate(Actor::new).limit(ACTORS).toList();
      actors.forEach(server::spawn);
      network.settle();
      List<Actor> replicas = client.all(Actor.class);
      network.setDatagrams(datagrams);
      network.setConditions(
          NetworkConditions.perfect()
              .withDelay(Duration.ofMillis(roundTripMillis / 2))
              .withLoss(lossPercent / 100.0));
      int[] ages = new int[MEASURED_MILLIS / STEP_MILLIS];
      long bytesBefore = 0;
      for (int now = 0; now < WARM_UP_MILLIS + MEASURED_MILLIS; now += STEP_MILLIS) {
        if (now % (1000 / framesPerSecond) == 0) {
          move(actors, now);
          server.tick();
        }
        client.tick();
        if (now < WARM_UP_MILLIS) {
          bytesBefore = server.counters().bytesSent();
        } else {
          ages[(now - WARM_UP_MILLIS) / STEP_MILLIS] = now - (int) replicas.get(0).x;
        }
        network.advance(Duration.ofMillis(STEP_MILLIS));
      }
      Arrays.sort(ages);
      print(
          framesPerSecond,
          roundTripMillis,
          lossPercent + "%",
          datagrams ? "datagrams" : "stream",
          Math.round(Arrays.stream(ages).average().orElseThrow()),
          ages[ages.length * 95 / 100],
          ages[ages.length * 99 / 100],
          ages[ages.length - 1],
          (server.counters().bytesSent() - bytesBefore) * 1000 / MEASURED_MILLIS);
    }
  }

  private static void print(Object... cells) {
    System.out.printf(
        Locale.ROOT, "| %8s | %13s | %4s | %-9s | %7s | %6s | %6s | %6s | %7s |%n", cells);
  }
}

package dev.statecast.benchmarks.load;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.goals.Markdown;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;

/** Clients that all watch one zone of the reference workload, directly and through a gateway. */
@SuppressWarnings("JavaLangClash") // The workload's class.
public final class GatewayRun {
  private static final int ACTORS = 1_000;
  private static final int[] CLIENTS = {10, 100, 500};
  private static final int WARM_UP_FRAMES = 2 * Plan.FRAMES_PER_SECOND;
  private static final int FRAMES = 6 * Plan.FRAMES_PER_SECOND;
  private static final int MAX_WAIT_FRAMES = 60 * Plan.FRAMES_PER_SECOND;
  private static final double GOAL_PERCENT = 2;

  private record Figures(double bytes, double tickMillis, double delayMillis, double worstMillis) {}

  private final Workload workload = new Workload(ACTORS, Mix.TYPICAL);
  private final Character clock = workload.characters().get(0);
  private final World world = new World(GameSchema.get());
  private final Metronome metronome = new Metronome();

  private GatewayRun() {
    workload.characters().forEach(world::spawn);
  }

  /** The arguments are the addresses of a running gateway, for servers and for clients. */
  public static void run(List<String> arguments) throws IOException {
    if (arguments.size() != 2) {
      throw new IllegalArgumentException(
          "give a running gateway's addresses for servers and for clients; see docs/guides/gateway.md");
    }
    Markdown table =
        new Markdown(
            2, "clients", "route", "bytes a frame", "tick(), ms", "delay, ms", "99th percentile");
    double percent = 0;
    for (int clients : CLIENTS) {
      Figures direct = new GatewayRun().direct(clients);
      Figures gateway = new GatewayRun().through(arguments.get(0), arguments.get(1), clients);
      addRow(table, clients, "direct", direct);
      addRow(table, clients, "gateway", gateway);
      percent = 100 * gateway.bytes() / direct.bytes();
    }
    System.out.print(table);
    System.out.printf(
        "%nWith %d clients the server sends %s%% of its direct bytes. The goal of under %s%% is %s.%n",
        CLIENTS[CLIENTS.length - 1],
        number(percent, 2),
        number(GOAL_PERCENT, 0),
        percent < GOAL_PERCENT ? "met" : "missed");
  }

  /** The counter leaves out each message's length prefix, which favours this route. */
  private Figures direct(int clients) {
    try (world) {
      return measure(world.listen("tcp://127.0.0.1:0"), clients, world.counters()::bytesSent);
    }
  }

  private Figures through(String serverPort, String clientPort, int clients) throws IOException {
    String name = "#" + UUID.randomUUID();
    try (CountingRelay relay = new CountingRelay(URI.create(serverPort));
        world) {
      world.listen(relay.uri() + name);
      return measure(clientPort + name, clients, relay::bytesSent);
    }
  }

  private Figures measure(String address, int clients, LongSupplier bytesSent) {
    try (Watchers watchers = new Watchers(address, clients, world.netId(clock))) {
      frame();
      catchUp(watchers, clients);
      for (int i = 0; i < WARM_UP_FRAMES; i++) {
        frame();
      }
      catchUp(watchers, clients);
      watchers.startMeasuring();
      long before = bytesSent.getAsLong();
      long[] ticks = new long[FRAMES];
      Arrays.setAll(ticks, i -> frame());
      metronome.await();
      double bytes = (double) (bytesSent.getAsLong() - before) / FRAMES;
      catchUp(watchers, clients);
      long[] delays = watchers.finish(workload.characters());
      return new Figures(bytes, millis(ticks, 50), millis(delays, 50), millis(delays, 99));
    }
  }

  private long frame() {
    metronome.await();
    workload.advance();
    clock.experience = System.nanoTime();
    world.tick();
    return System.nanoTime() - clock.experience;
  }

  private void catchUp(Watchers watchers, int clients) {
    for (int waited = 0;
        world.connections().size() < clients || !watchers.allHaveSeen(clock.experience);
        waited++) {
      if (waited == MAX_WAIT_FRAMES) {
        throw new IllegalStateException(
            "not every client has caught up; " + world.connections().size() + " are connected");
      }
      metronome.await();
      world.tick();
    }
  }

  private static double millis(long[] nanos, int percentile) {
    Arrays.sort(nanos);
    return nanos[nanos.length * percentile / 100] / 1e6;
  }

  private static void addRow(Markdown table, int clients, String route, Figures figures) {
    table.add(
        String.valueOf(clients),
        route,
        number(figures.bytes(), 0),
        number(figures.tickMillis(), 2),
        number(figures.delayMillis(), 1),
        number(figures.worstMillis(), 1));
  }
}

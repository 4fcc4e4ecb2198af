package dev.statecast.benchmarks.load;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** The server's side: the reference workload on a grid, with each tick timed. */
@SuppressWarnings("JavaLangClash") // The workload's class.
public final class LoadRun {
  private final Plan plan;
  private final Workload workload = new Workload(Plan.ACTORS, Mix.TYPICAL);
  private final List<Character> crowd = workload.characters();

  // All of the bots come from one address.
  private final World world =
      new World(
          GameSchema.get(),
          WorldOptions.defaults()
              .withLimits(Limits.defaults().withMaxConnectionsPerAddress(8_000)));
  private final Grid grid = world.grid("map", Plan.CELL_SIZE);
  private final Map<String, Integer> closeReasons = new TreeMap<>();
  private final Metronome metronome = new Metronome();
  private int frame;

  private LoadRun(Plan plan) {
    this.plan = plan;
    crowd.forEach(world::spawn);
    world.authenticate(
        (peer, token) -> CompletableFuture.completedFuture(Login.accept(Integer.valueOf(token))));
    world.on(Plan.Noise.class, (from, noise) -> {});
    world.onConnection(this::view);
    world.onDisconnection(
        peer -> closeReasons.merge(String.valueOf(peer.closeReason()), 1, Integer::sum));
  }

  /** The arguments are the seconds to run for, "hostile" and "nice"; all are optional. */
  public static void run(List<String> arguments) throws IOException {
    List<String> numbers = new ArrayList<>(arguments);
    boolean isHostile = numbers.remove("hostile");
    boolean isNice = numbers.remove("nice");
    Plan plan = new Plan(numbers.isEmpty() ? 300 : Integer.parseInt(numbers.get(0)), isHostile);
    LoadRun run = new LoadRun(plan);
    try (World world = run.world) {
      // Real players take none of the server's processor time.
      List<String> command = new ArrayList<>(isNice ? List.of("nice", "-n", "19") : List.of());
      Collections.addAll(
          command,
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          // With a thousand worlds, G1's bookkeeping alone would take a fifth of a core.
          "-XX:+UseParallelGC",
          "-Xms2g",
          "-Xmx2g",
          "-Xmn64m",
          "-classpath",
          System.getProperty("java.class.path"),
          Bots.class.getName(),
          world.listen("tcp://127.0.0.1:0"),
          String.valueOf(plan.seconds()),
          String.valueOf(plan.hostile()));
      Process bots = new ProcessBuilder(command).inheritIO().start();
      try {
        run.serve(bots);
      } finally {
        bots.destroy();
      }
    }
  }

  private void serve(Process bots) {
    move();
    while (world.connections().size() < Plan.BOTS && bots.isAlive()) {
      idle();
    }
    long[] warmUp = new long[Plan.WARM_UP_FRAMES];
    for (int i = 0; i < warmUp.length; i++) {
      awaitFrame();
      move();
      warmUp[i] = timeTick();
    }
    world.sendToAll(new Plan.WarmedUp());
    long[] ticks = new long[plan.frames()];
    long[] interest = new long[plan.frames()];
    List<Long> heaps = new ArrayList<>();
    long bytesBefore = world.counters().bytesSent();
    long began = System.nanoTime();
    metronome.forgetGaps();
    for (int i = 0; i < ticks.length; i++) {
      awaitFrame();
      long start = System.nanoTime();
      move();
      interest[i] = System.nanoTime() - start;
      ticks[i] = timeTick();
      if ((i + 1) % (ticks.length / 5) == 0) {
        heaps.add(liveMebibytes());
      }
    }
    System.out.printf(
        Locale.ROOT, "frames a second: %.1f%n", ticks.length * 1e9 / (System.nanoTime() - began));
    System.out.printf(
        Locale.ROOT,
        "bytes sent a frame: %,d%n",
        (world.counters().bytesSent() - bytesBefore) / ticks.length);
    System.out.println("tick(): " + percentiles(ticks));
    System.out.println("tick() in the warm-up: " + percentiles(warmUp));
    System.out.println(
        "longest time from one frame to the next: " + metronome.longestGapMillis() + " ms");
    System.out.println("place and view: " + percentiles(interest));
    System.out.println("live heap after each fifth, in MiB: " + heaps);
    closeReasons.forEach(
        (reason, count) -> System.out.println("closed " + count + " times: " + reason));
    world.sendToAll(new Plan.Finished(frame));
    while (bots.isAlive()) {
      idle();
    }
    if (bots.exitValue() != 0) {
      throw new IllegalStateException("the bots ended with " + bots.exitValue());
    }
  }

  private void awaitFrame() {
    metronome.await();
    workload.advance();
    frame++;
  }

  private long timeTick() {
    long start = System.nanoTime();
    world.tick();
    return System.nanoTime() - start;
  }

  private void idle() {
    metronome.await();
    world.tick();
  }

  private void move() {
    for (Character character : crowd) {
      grid.place(character, character.x, character.z);
    }
    world.connections().forEach(this::view);
  }

  private void view(Connection connection) {
    int bot = (Integer) Objects.requireNonNull(connection.account());
    grid.view(connection, Plan.viewX(bot, frame), Plan.viewZ(bot, frame), Plan.RADIUS);
  }

  /** Collects between two ticks, so the bots see the pause and the ticks' times do not. */
  private static long liveMebibytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
  }

  private static String percentiles(long[] nanos) {
    Arrays.sort(nanos);
    return String.format(
        Locale.ROOT,
        "median %.1f ms, 99th percentile %.1f ms, longest %.1f ms",
        nanos[nanos.length / 2] / 1e6,
        nanos[nanos.length * 99 / 100] / 1e6,
        nanos[nanos.length - 1] / 1e6);
  }
}

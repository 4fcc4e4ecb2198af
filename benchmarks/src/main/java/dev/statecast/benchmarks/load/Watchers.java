package dev.statecast.benchmarks.load;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * Clients that one thread ticks. One character's experience is the server's {@code nanoTime} at the
 * start of a tick, so each of them can tell how long that frame took.
 *
 * <p>Only ten apply their frames. If all did, the delay would be this thread's own backlog.
 */
@SuppressWarnings("JavaLangClash") // The workload's class.
final class Watchers implements AutoCloseable {
  private static final int SIGHTED = 10;
  private static final int LOGINS_AT_ONCE = 50;
  private static final long REST_NANOS = 500_000;

  private final SharedTransport transport;
  private final List<World> worlds = new ArrayList<>();
  private final LongStream.Builder delays = LongStream.builder();
  private final List<World> sighted = new ArrayList<>();
  private final long[] seen = new long[SIGHTED];
  private final int count;
  private final int clockId;
  private final CompletableFuture<Void> running;
  private volatile boolean stopped;
  private volatile long measuredFrom = Long.MAX_VALUE;
  private volatile long seenByAll;

  Watchers(String address, int count, int clockId) {
    transport = new SharedTransport(URI.create(address).getScheme());
    this.count = count;
    this.clockId = clockId;
    running = CompletableFuture.runAsync(() -> run(address), work -> new Thread(work).start());
  }

  boolean allHaveSeen(long stamp) {
    return seenByAll >= stamp;
  }

  void startMeasuring() {
    measuredFrom = System.nanoTime();
  }

  /** Stops them, checks that each has the server's crowd, and returns every delay. */
  long[] finish(List<Character> crowd) {
    stop();
    for (World world : sighted) {
      if (checksum(world.all(Character.class)) != checksum(crowd)) {
        throw new IllegalStateException("a client's replicas differ from the server's actors");
      }
    }
    return delays.build().toArray();
  }

  @Override
  public void close() {
    stop();
    worlds.forEach(World::close);
    transport.shutDown();
  }

  private void stop() {
    stopped = true;
    running.join();
  }

  private void run(String address) {
    List<World> arriving = new ArrayList<>();
    long ticked = 0;
    long start = System.nanoTime();
    while (!stopped) {
      while (arriving.size() < LOGINS_AT_ONCE && worlds.size() < count) {
        arriving.add(dial(address));
      }
      arriving.forEach(World::tick);
      arriving.removeIf(world -> !world.connections().isEmpty());
      // The blind take one turn in a frame's time.
      long due = (System.nanoTime() - start) * count / Plan.FRAME_NANOS;
      for (ticked = Math.max(ticked, due - count); ticked < due; ticked++) {
        int index = (int) (ticked % count);
        if (index < worlds.size() && !sighted.contains(worlds.get(index))) {
          worlds.get(index).tick();
        }
      }
      for (int i = 0; i < sighted.size(); i++) {
        sighted.get(i).tick();
        readClock(i);
      }
      seenByAll = LongStream.of(seen).min().orElseThrow();
      LockSupport.parkNanos(REST_NANOS);
    }
  }

  private World dial(String address) {
    transport.dialsBlind = (worlds.size() + 1) % (count / SIGHTED) != 0;
    World world = new World(GameSchema.get(), WorldOptions.defaults().withTransport(transport));
    world.connect(address);
    worlds.add(world);
    if (!transport.dialsBlind) {
      sighted.add(world);
    }
    return world;
  }

  private void readClock(int index) {
    Character clock = sighted.get(index).find(clockId, Character.class);
    if (clock != null && clock.experience != seen[index]) {
      seen[index] = clock.experience;
      if (clock.experience >= measuredFrom) {
        delays.add(System.nanoTime() - clock.experience);
      }
    }
  }

  private static long checksum(List<Character> crowd) {
    return crowd.stream()
        .mapToLong(each -> List.of(each.name, each.x, each.z, each.yaw, each.health).hashCode())
        .sum();
  }
}

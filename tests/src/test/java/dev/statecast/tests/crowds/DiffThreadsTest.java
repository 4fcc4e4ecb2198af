package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffThreadsTest {
  /** It runs no code of the game's, so any thread may compare it. */
  @Replicated
  static class CrowdPebble {
    @ReplicatedProperty int weight;
    @ReplicatedProperty String label = "";
    @ReplicatedProperty CrowdPebble below;
    @ReplicatedProperty int[] scratches = {0};

    @ReplicatedProperty(precision = 0.1)
    CrowdSpot spot = new CrowdSpot();
  }

  @ReplicatedStruct
  static class CrowdSpot {
    float x;
  }

  /** A subclass may add any field. */
  @ReplicatedStruct
  static class CrowdMark {
    float x;
  }

  static class CrowdTalliedMark extends CrowdMark {
    Tally tally;
  }

  @Replicated
  static class CrowdMarker {
    @ReplicatedProperty CrowdMark mark;
  }

  @Replicated(dormant = true)
  static class CrowdStone extends CrowdPebble {
    @ReplicatedProperty long age;
  }

  record Tally(int count) {
    static Runnable onRead = () -> {};

    @Override
    public int count() {
      onRead.run();
      return count;
    }
  }

  @Replicated
  static class CrowdCounter {
    @ReplicatedProperty Tally tally = new Tally(0);
  }

  private static final int ACTORS = 10_000;
  private static final ForkJoinPool POOL = ForkJoinPool.commonPool();

  private final Set<Thread> getterThreads = ConcurrentHashMap.newKeySet();

  @Test
  void theBytesAreThoseOfOneThreadAndGettersStayOnTheGames() {
    assertThat(play(4)).isEqualTo(play(1));
    assertThat(getterThreads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatTheGamesCodeChangesDuringADiffIsSent(boolean inAGetter) {
    try (TestNetwork network = network(4)) {
      World server = network.server();
      CrowdUnit unit = CrowdUnit.spawn(server, 1).get(0);
      server.spawn(new CrowdCounter());
      List<CrowdStone> stones = spawn(server, CrowdStone::new);
      network.settle();
      Runnable lazyUpdate =
          () -> {
            awaitThePool();
            stones.forEach(stone -> stone.weight = 7);
          };
      unit.onGet = inAGetter ? lazyUpdate : unit.onGet;
      Tally.onRead = inAGetter ? Tally.onRead : lazyUpdate;
      stones.forEach(server::wake);
      network.tick();

      assertThat(
              network.client(0).all(CrowdStone.class).stream().filter(s -> s.weight == 7).count())
          .isEqualTo(ACTORS);
    } finally {
      Tally.onRead = () -> {};
    }
  }

  @Test
  void onlyClassesThatRunNoCodeOfTheGamesAreLeftToOtherThreads() {
    assertThat(CrowdPebbleReplicator.get().runsGameCode()).isFalse();
    assertThat(CrowdMarkerReplicator.get().runsGameCode()).isTrue();
    assertThat(CrowdUnitReplicator.get().runsGameCode()).isTrue();
    assertThat(CrowdCounterReplicator.get().runsGameCode()).isTrue();
  }

  @Test
  void aPoolThatIsBusyDelaysNothing() {
    Semaphore blocked = new Semaphore(0);
    Semaphore release = new Semaphore(0);
    for (int i = 0; i < POOL.getParallelism(); i++) {
      POOL.execute(
          () -> {
            blocked.release();
            release.acquireUninterruptibly();
          });
    }
    blocked.acquireUninterruptibly(POOL.getParallelism());
    try (TestNetwork network = network(4)) {
      List<CrowdPebble> pebbles = spawn(network.server(), CrowdPebble::new);
      network.settle();
      pebbles.forEach(pebble -> pebble.weight++);
      network.tick();
      network.assertConverged();
    } finally {
      release.release(POOL.getParallelism());
    }
  }

  @Test
  void aGetterThatThrowsIsNamedAndTheRestIsSent() {
    try (TestNetwork network = network(4)) {
      List<CrowdUnit> crowd = CrowdUnit.spawn(network.server(), ACTORS);
      spawn(network.server(), CrowdPebble::new);
      network.settle();
      CrowdUnit last = crowd.get(ACTORS - 1);
      last.onGet =
          () -> {
            throw new IllegalStateException("no mood");
          };
      last.x = 7;

      assertThat(assertThrows(ReplicationException.class, network.server()::tick))
          .hasMessageThat()
          .contains("CrowdUnit.mood");
      network.tick();
      assertThat(network.client(0).find(network.server().netId(last), CrowdUnit.class).x)
          .isEqualTo(7f);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, 65})
  void anImpossibleNumberIsRefused(int threads) {
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> WorldOptions.defaults().withDiffThreads(threads)))
        .hasMessageThat()
        .contains("from 1 to 64");
  }

  private List<ByteBuffer> play(int threads) {
    try (TestNetwork network = network(threads)) {
      World server = network.server();
      List<byte[]> frames = network.record(network.client(0));
      List<CrowdUnit> crowd = new ArrayList<>(CrowdUnit.spawn(server, ACTORS));
      crowd.forEach(unit -> unit.onGet = () -> getterThreads.add(Thread.currentThread()));
      List<CrowdPebble> pebbles = spawn(server, CrowdPebble::new);
      pebbles.addAll(spawn(server, CrowdPebble::new));
      Random random = new Random(1);
      for (int tick = 0; tick < 10; tick++) {
        for (int i = 0; i < 200; i++) {
          CrowdUnit.Captain captain = new CrowdUnit.Captain();
          captain.score = random.nextLong();
          server.spawn(captain);
          crowd.add(captain);
          server.despawn(crowd.remove(random.nextInt(1, crowd.size())));
        }
        for (int i = 0; i < ACTORS / 4; i++) {
          crowd.get(random.nextInt(crowd.size())).change(random, crowd);
          change(pebbles.get(random.nextInt(pebbles.size())), random, pebbles);
        }
        network.tick();
      }
      network.assertConverged();
      assertThat(frames.size()).isAtLeast(10);
      return frames.stream().map(ByteBuffer::wrap).toList();
    }
  }

  private static <T> List<T> spawn(World world, Supplier<T> maker) {
    List<T> actors = new ArrayList<>(Stream.generate(maker).limit(ACTORS).toList());
    actors.forEach(world::spawn);
    return actors;
  }

  private static void change(CrowdPebble pebble, Random random, List<CrowdPebble> others) {
    switch (random.nextInt(7)) {
      case 0 -> pebble.label = "pebble " + random.nextInt();
      case 1 -> pebble.below = others.get(random.nextInt(others.size()));
      case 2 -> pebble.scratches[0]++;
      case 3 -> pebble.spot = pebble.spot == null ? new CrowdSpot() : null;
      case 4, 5 -> Optional.ofNullable(pebble.spot).ifPresent(spot -> spot.x += random.nextFloat());
      default -> pebble.weight++;
    }
  }

  /** Gives any thread that has started the time to compare every actor. */
  private static void awaitThePool() {
    while (POOL.hasQueuedSubmissions() || !POOL.isQuiescent()) {
      LockSupport.parkNanos(100_000);
    }
  }

  private static TestNetwork network(int threads) {
    TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withDiffThreads(threads));
    network.addClient();
    network.settle();
    return network;
  }
}

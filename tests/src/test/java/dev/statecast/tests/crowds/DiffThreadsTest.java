package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffThreadsTest {
  private static final int ACTORS = 10_000;
  private static final ForkJoinPool POOL = ForkJoinPool.commonPool();

  private final Set<Thread> getterThreads = ConcurrentHashMap.newKeySet();

  @Test
  void theBytesAreThoseOfOneThreadAndGettersStayOnTheGames() {
    assertThat(play(4)).isEqualTo(play(1));
    assertThat(getterThreads).containsExactly(Thread.currentThread());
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
      List<CrowdUnit> crowd = CrowdUnit.spawn(network.server(), ACTORS);
      network.settle();
      crowd.forEach(unit -> unit.x++);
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
      network.settle();
      letHelpersScanAllOthers(crowd.get(0));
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
      letHelpersScanAllOthers(crowd.get(0));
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
        }
        network.tick();
      }
      network.assertConverged();
      assertThat(frames.size()).isAtLeast(10);
      return frames.stream().map(ByteBuffer::wrap).toList();
    }
  }

  /** The game's thread waits in the first getter until the pool has nothing left to do. */
  private static void letHelpersScanAllOthers(CrowdUnit first) {
    first.onGet =
        () -> {
          while (POOL.hasQueuedSubmissions() || !POOL.isQuiescent()) {
            LockSupport.parkNanos(100_000);
          }
        };
  }

  private static TestNetwork network(int threads) {
    TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withDiffThreads(threads));
    network.addClient();
    network.settle();
    return network;
  }
}

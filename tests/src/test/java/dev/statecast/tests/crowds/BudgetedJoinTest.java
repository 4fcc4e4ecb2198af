package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However many actors a connection lacks, they come at the pace of its budget. */
class BudgetedJoinTest {
  @Replicated(name = "CrowdFollower")
  static class Follower {
    @ReplicatedProperty final Follower leader;
    final int rank;

    Follower(Follower leader) {
      this.leader = leader;
      rank = leader == null ? 0 : leader.rank + 1;
    }
  }

  private static final int ACTORS = 3_000;
  private static final int BYTES_PER_SECOND = 20_000;
  private static final int FRAMES_PER_SECOND = 20;

  /** A quarter of a second may be saved up. The rest is a header and one actor. */
  private static final int LARGEST_FRAME = BYTES_PER_SECOND / 4 + 200;

  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();
  private final Random random = new Random(1);
  private final List<CrowdUnit> crowd = new ArrayList<>();
  private World joiner;
  private Connection connection;

  @AfterEach
  void converges() {
    try (network) {
      connection.setBudget(0);
      network.settle();
      network.assertConverged();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theOnlyClientJoins(boolean packs) {
    spawn(ACTORS, server.global());

    join(WorldOptions.defaults().withPackedEncoding(packs));

    arriveOnBudget(ACTORS, () -> {});
  }

  @Test
  void aVeryLargeWorldsChangesAreNotSentForTheActorsThatWait() {
    spawn(33_000, server.global());
    network.addClient();
    network.settle();
    join();

    for (int i = 0; i < 10; i++) {
      crowd.subList(20_000, 33_000).forEach(unit -> unit.x = random.nextFloat());
      assertThat(frame()).isAtMost(LARGEST_FRAME);
    }

    assertThat(count()).isGreaterThan(200);
  }

  @Test
  void itsOwnActorsComeFirst() {
    spawn(ACTORS, server.global());
    server.global().setPriority(100);
    List<CrowdUnit> own = crowd.subList(ACTORS - 20, ACTORS);
    server.onConnection(peer -> own.forEach(unit -> server.setOwner(unit, peer)));

    join();

    assertThat(joiner.all(CrowdUnit.class).stream().filter(joiner::isOwned).count()).isEqualTo(20);
    arriveOnBudget(ACTORS, () -> {});
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anActorComesWithThoseThatItsConstructorTakes(boolean isOwned) {
    Follower last = new Follower(new Follower(new Follower(null)));
    server.spawn(last, isOwned ? server.channel("unseen") : server.global());
    spawn(ACTORS, server.global());
    server.spawn(last.leader);
    server.spawn(last.leader.leader);
    server.onConnection(peer -> server.setOwner(last, isOwned ? peer : null));

    join();

    arriveOnBudget(ACTORS, () -> {});
    assertThat(joiner.find(server.netId(last), Follower.class).rank).isEqualTo(2);
  }

  @Test
  void manyActorsAreSpawnedAtOnce() {
    join();

    spawn(ACTORS, server.global());

    arriveOnBudget(ACTORS, () -> {});
  }

  @Test
  void manyActorsMoveInFromAChannelThatItDoesNotSee() {
    spawn(ACTORS, server.channel("lobby"));
    World other = network.addClient();
    network.settle();
    server.channel("lobby").subscribe(network.connectionTo(other));
    join();
    frame();

    crowd.forEach(unit -> server.move(unit, server.global()));

    arriveOnBudget(ACTORS, () -> {});
  }

  @Test
  void aFilterHoldsAndWhatItRevealsIsPaced() {
    spawn(ACTORS, server.global());
    crowd.subList(0, ACTORS / 2).forEach(unit -> unit.level = 1);
    server.onConnection(peer -> peer.setFilter(actor -> ((CrowdUnit) actor).level == 1));
    join();
    arriveOnBudget(ACTORS / 2, () -> {});
    assertThat(joiner.all(CrowdUnit.class).stream().allMatch(unit -> unit.level == 1)).isTrue();

    connection.setFilter(null);

    arriveOnBudget(ACTORS, () -> {});
  }

  @Test
  void aRequestIsAnsweredOnceTheChannelHasArrived() {
    spawn(ACTORS / 2, server.channel("arena"));
    server.onSubscriptionRequest((peer, channel) -> true);
    join();

    CompletableFuture<Integer> countWhenAnswered =
        network
            .connection(joiner, server)
            .requestSubscription("arena", 0)
            .thenApply(yes -> count());
    frame();
    arriveOnBudget(ACTORS / 2, () -> {});
    network.settle();

    assertThat(countWhenAnswered.getNow(0)).isEqualTo(ACTORS / 2);
  }

  @Test
  void aRequestForAChannelThatTakesLongDoesNotTimeOut() {
    spawn(5 * ACTORS, server.channel("arena"));
    server.onSubscriptionRequest((peer, channel) -> true);
    join();
    connection.setBudget(BYTES_PER_SECOND / 2);

    CompletableFuture<Boolean> granted =
        network.connection(joiner, server).requestSubscription("arena", 0);
    while (!granted.isDone()) {
      frame();
    }

    assertThat(granted.join()).isTrue();
    assertThat(count()).isLessThan(5 * ACTORS);
  }

  @Test
  void actorsComeAndGoAndChangeMeanwhile() {
    spawn(ACTORS, server.global());
    join();

    arriveOnBudget(
        ACTORS - 5,
        () -> {
          for (int i = 0; i < 10; i++) {
            crowd.get(random.nextInt(ACTORS)).change(random, crowd);
          }
          server.despawn(crowd.remove(random.nextInt(ACTORS)));
          spawn(1, server.global());
        });
  }

  @Test
  void changesThatWouldFillTheBudgetLeaveHalfOfIt() {
    spawn(ACTORS, server.global());
    join();

    // The actors alone take 4 seconds. The changes of a tenth of them would fill the budget.
    for (int i = 0; i < 12 * FRAMES_PER_SECOND; i++) {
      crowd.forEach(unit -> unit.x = random.nextFloat());
      frame();
    }

    assertThat(count()).isEqualTo(ACTORS);
  }

  @Test
  void aReplicaThatMovesToAChannelWithAQueueIsKept() {
    Channel lobby = server.channel("lobby");
    spawn(ACTORS, server.global());
    spawn(2, lobby);
    server.onConnection(lobby::subscribe);
    join();
    frame();
    List<CrowdUnit> gone = new ArrayList<>();
    joiner.onDespawn(CrowdUnit.class, (unit, reason) -> gone.add(unit));
    assertThat(joiner.find(server.netId(crowd.get(ACTORS)), CrowdUnit.class)).isNotNull();

    server.move(crowd.get(ACTORS), server.global());
    server.global().add(crowd.get(ACTORS + 1));
    frame();
    lobby.unsubscribe(connection);

    arriveOnBudget(ACTORS + 2, () -> {});
    assertThat(gone).isEmpty();
  }

  @Test
  void aReplicaThatItGivesBackIsKept() {
    spawn(1, server.global());
    join();
    CrowdUnit lent = crowd.get(0);
    server.handOver(lent, connection);
    network.settle();
    spawn(ACTORS, server.global());
    frame();
    List<CrowdUnit> gone = new ArrayList<>();
    joiner.onDespawn(CrowdUnit.class, (unit, reason) -> gone.add(unit));

    server.recall(lent);

    arriveOnBudget(ACTORS + 1, () -> {});
    assertThat(server.isMine(lent)).isTrue();
    assertThat(gone).isEmpty();
  }

  /** Checks that each frame and all together keep to the budget, and that it is not wasted. */
  private void arriveOnBudget(int wanted, Runnable eachFrame) {
    long bytes = 0;
    int frames = 0;
    for (; count() < wanted; frames++) {
      assertThat(frames).isLessThan(60 * FRAMES_PER_SECOND);
      eachFrame.run();
      long size = frame();
      assertThat(size).isAtMost(LARGEST_FRAME);
      bytes += size;
    }
    long earned = (long) frames * BYTES_PER_SECOND / FRAMES_PER_SECOND;
    assertThat(frames).isGreaterThan(FRAMES_PER_SECOND / 2);
    assertThat(bytes).isAtMost(earned * 21 / 20 + LARGEST_FRAME);
    assertThat(bytes).isAtLeast(earned * 3 / 4);
  }

  private void spawn(int count, Channel channel) {
    for (int i = 0; i < count; i++) {
      CrowdUnit unit = new CrowdUnit();
      unit.name = "unit " + random.nextInt();
      unit.x = random.nextFloat();
      server.spawn(unit, channel);
      crowd.add(unit);
    }
  }

  private void join() {
    join(WorldOptions.defaults());
  }

  /** Returns after the first frame. */
  private void join(WorldOptions options) {
    int earlier = server.connections().size();
    server.onConnection(peer -> peer.setBudget(BYTES_PER_SECOND));
    joiner = network.addClient(GameSchema.get(), options);
    network.tick();
    network.tick();
    assertThat(server.connections()).hasSize(earlier + 1);
    connection = network.connectionTo(joiner);
    assertThat(connection.bytesSent()).isAtMost(LARGEST_FRAME + 200);
  }

  /** Ticks once, a frame later, and returns what the joiner was sent. */
  private long frame() {
    long before = connection.bytesSent();
    network.advance(Duration.ofSeconds(1).dividedBy(FRAMES_PER_SECOND));
    network.tick();
    return connection.bytesSent() - before;
  }

  private int count() {
    return joiner.all(CrowdUnit.class).size();
  }
}

package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A very large channel reaches a late joiner in parts. */
class BackfillTest {
  private static final int ACTORS = 33_000;

  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();
  private final List<CrowdUnit> crowd = new ArrayList<>(CrowdUnit.spawn(server, ACTORS));
  private final CrowdUnit last = crowd.get(ACTORS - 1);

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void itComesAtOnceIfNobodyElseWaits() {
    World first = network.addClient();
    World second = network.addClient();
    awaitFirstFrame(first);
    assertThat(List.of(count(first), count(second))).containsExactly(ACTORS, ACTORS);
  }

  @Test
  void aLateJoinerGetsSomeInEachFrameAndSettlingWaitsForAll() {
    World joiner = joinLate();
    assertThat(count(joiner)).isEqualTo(512);
    network.tick();
    assertThat(count(joiner)).isEqualTo(512 + 4096);
    network.settle();
    network.assertConverged();
  }

  @Test
  void fixedIdsAndOwnedActorsAndFamiliesAreInTheFirstFrame() {
    server.spawn(new CrowdUnit.Weather());
    server.setParent(crowd.get(0), crowd.get(ACTORS - 2));
    server.setParent(crowd.get(ACTORS - 3), crowd.get(0));
    server.onConnection(connection -> server.setOwner(last, connection));
    World joiner = joinLate();

    assertThat(count(joiner)).isLessThan(ACTORS);
    assertThat(joiner.all(CrowdUnit.Weather.class)).hasSize(1);
    assertThat(joiner.isOwned(copy(joiner, last))).isTrue();
    assertThat(joiner.parent(joiner.parent(copy(joiner, crowd.get(ACTORS - 3)))))
        .isSameInstanceAs(copy(joiner, crowd.get(ACTORS - 2)));
  }

  @Test
  void anEventBringsTheActorsThatItNames() {
    World joiner = joinLate();
    List<Integer> speakers = new ArrayList<>();
    joiner.on(
        CrowdUnit.CrowdGreeting.class,
        (from, greeting) -> speakers.add(joiner.netId(greeting.speaker())));
    server.send(network.connectionTo(joiner), new CrowdUnit.CrowdGreeting(last));
    network.tick();

    assertThat(speakers).containsExactly(server.netId(last));
    assertThat(count(joiner)).isLessThan(ACTORS);
  }

  @Test
  void anEventInTheFirstFrameBringsTheActorsThatItNames() {
    network.addClient();
    network.settle();
    server.onConnection(connection -> server.send(connection, new CrowdUnit.CrowdGreeting(last)));
    World joiner = network.addClient();
    List<CrowdUnit> speakers = new ArrayList<>();
    joiner.on(CrowdUnit.CrowdGreeting.class, (from, greeting) -> speakers.add(greeting.speaker()));
    awaitFirstFrame(joiner);

    assertThat(speakers).doesNotContain(null);
    assertThat(speakers).containsExactly(copy(joiner, last));
    assertThat(count(joiner)).isLessThan(ACTORS);
  }

  @Test
  void aFixedIdActorBringsItsChildren() {
    CrowdUnit.Weather weather = new CrowdUnit.Weather();
    server.spawn(weather);
    server.setParent(last, weather);
    World joiner = joinLate();

    assertThat(joiner.children(joiner.all(CrowdUnit.Weather.class).get(0))).hasSize(1);
    assertThat(count(joiner)).isLessThan(ACTORS);
  }

  @Test
  void anActorThatGetsAParentMeanwhileBringsItsChildren() {
    CrowdUnit bag = crowd.get(ACTORS - 2);
    server.setParent(last, bag);
    World joiner = joinLate();
    server.setParent(bag, crowd.get(0));
    network.tick();

    assertThat(joiner.children(copy(joiner, bag))).hasSize(1);
    assertThat(count(joiner)).isLessThan(ACTORS);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anActorThatLeavesAnotherChannelWithTheSubscriptionKeepsItsReplica(boolean unsubscribes) {
    World joiner = joinLate();
    Connection connection = network.connectionTo(joiner);
    Channel lobby = server.channel("lobby");
    lobby.add(last);
    lobby.subscribe(connection);
    server.global().unsubscribe(connection);
    network.settle();
    CrowdUnit before = copy(joiner, last);

    lobby.remove(last);
    if (unsubscribes) {
      lobby.unsubscribe(connection);
    }
    server.global().subscribe(connection);
    network.tick();
    assertThat(count(joiner)).isLessThan(ACTORS);
    assertThat(copy(joiner, last)).isSameInstanceAs(before);
  }

  @Test
  void aFilterThatIsSetMeanwhileHolds() {
    World joiner = joinLate();
    network.connectionTo(joiner).setFilter(actor -> actor != last);
    network.settle();
    assertThat(count(joiner)).isEqualTo(ACTORS - 1);
    network.assertConverged();
  }

  @Test
  void theLastFrameBeforeACloseHasTheRest() {
    World joiner = joinLate();
    Set<CrowdUnit> shown = new HashSet<>(joiner.all(CrowdUnit.class));
    joiner.onSpawn(CrowdUnit.class, shown::add);
    network.connectionTo(joiner).close("the match is over");
    network.tick();
    assertThat(shown.size()).isEqualTo(ACTORS);
  }

  @Test
  void aSubscriptionThatStartsInTheLastFrameComesWhole() {
    World joiner = joinLate();
    Connection connection = network.connectionTo(joiner);
    server.global().unsubscribe(connection);
    network.settle();
    Set<CrowdUnit> shown = new HashSet<>();
    joiner.onSpawn(CrowdUnit.class, shown::add);
    server.global().subscribe(connection);
    connection.close("the match is over");
    network.tick();
    assertThat(shown.size()).isEqualTo(ACTORS);
  }

  @Test
  void unsubscribingMeanwhileLeavesNothing() {
    World joiner = joinLate();
    server.global().unsubscribe(network.connectionTo(joiner));
    network.settle();
    assertThat(count(joiner)).isEqualTo(0);
  }

  @Test
  void anActorThatMovesInWithTheSubscriptionKeepsItsReplica() {
    Channel lobby = server.channel("lobby");
    server.move(last, lobby);
    World joiner = joinLate();
    Connection connection = network.connectionTo(joiner);
    server.global().unsubscribe(connection);
    lobby.subscribe(connection);
    network.settle();
    CrowdUnit before = copy(joiner, last);

    server.move(last, server.global());
    server.global().subscribe(connection);
    lobby.unsubscribe(connection);
    network.tick();
    assertThat(count(joiner)).isLessThan(ACTORS);
    assertThat(copy(joiner, last)).isSameInstanceAs(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itConvergesWhateverHappensMeanwhile(boolean packs) {
    Random random = new Random(1);
    network.addClient();
    network.settle();
    World joiner =
        network.addClient(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(packs));
    List<DespawnReason> reasons = new ArrayList<>();
    joiner.onDespawn(CrowdUnit.class, (unit, reason) -> reasons.add(reason));
    for (int tick = 0; tick < 8; tick++) {
      for (int i = 0; i < 300; i++) {
        crowd.get(random.nextInt(crowd.size())).change(random, crowd);
        CrowdUnit one = crowd.remove(random.nextInt(crowd.size()));
        CrowdUnit other = crowd.get(random.nextInt(crowd.size()));
        if (i % 2 == 0) {
          server.despawn(one);
          crowd.addAll(CrowdUnit.spawn(server, 1));
        } else if (server.isMine(one) && server.isMine(other)) {
          server.setParent(one, other);
        }
      }
      network.tick();
    }
    network.settle();

    network.assertConverged();
    assertThat(Set.copyOf(reasons)).containsExactly(DespawnReason.DESTROYED);
    for (CrowdUnit unit : server.all(CrowdUnit.class)) {
      Object parent = server.parent(unit);
      assertThat(joiner.parent(copy(joiner, unit)))
          .isSameInstanceAs(parent == null ? null : copy(joiner, parent));
    }
  }

  @Test
  void theWorldKnowsEachObjectOfACrowdWheneverItIsFirstAsked() {
    World joiner = joinLate();
    network.tick();
    server.despawn(crowd.get(0));
    network.tick();
    CrowdUnit early = copy(joiner, crowd.get(1));

    assertThat(joiner.netId(early)).isEqualTo(server.netId(crowd.get(1)));
    network.settle();
    assertThat(joiner.netId(copy(joiner, last))).isEqualTo(server.netId(last));
    assertThat(joiner.netId(new CrowdUnit())).isEqualTo(0);
  }

  private World joinLate() {
    network.addClient();
    network.settle();
    World joiner = network.addClient();
    awaitFirstFrame(joiner);
    return joiner;
  }

  private void awaitFirstFrame(World client) {
    for (int tick = 0; tick < 10 && count(client) == 0; tick++) {
      network.tick();
    }
  }

  private CrowdUnit copy(World client, Object original) {
    return client.find(server.netId(original), CrowdUnit.class);
  }

  private static int count(World client) {
    return client.all(CrowdUnit.class).size();
  }
}

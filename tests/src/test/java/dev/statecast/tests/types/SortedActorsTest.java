package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.SaveException;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Sorted collections of what is not Comparable, which take their order from an initializer. */
class SortedActorsTest extends ServerAndClient {
  private static final Comparator<Runner> BY_TIME = Comparator.comparingInt(runner -> runner.time);

  @Replicated
  static class Runner {
    @ReplicatedProperty int time;
    int secret;
    @ReplicatedProperty final List<Runner> beaten = new ArrayList<>();
  }

  record Lap(int seconds) {}

  @Replicated
  static class Race {
    @ReplicatedProperty final TreeSet<Runner> ranking = new TreeSet<>(BY_TIME);

    @ReplicatedProperty(onChange = "reordered")
    SortedSet<Runner> reversed = new TreeSet<>(BY_TIME.reversed());

    @ReplicatedProperty
    final TreeSet<Runner> byWins =
        new TreeSet<>(Comparator.comparingInt(runner -> runner.beaten.size()));

    @ReplicatedProperty NavigableMap<Lap, Runner> laps;
    @ReplicatedProperty PriorityQueue<Runner> next = new PriorityQueue<>(BY_TIME);

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    TreeSet<Runner> favourites = new TreeSet<>(BY_TIME);

    List<Integer> timesBefore;

    Race() {
      laps = new TreeMap<>(Comparator.comparingInt(lap -> -lap.seconds()));
    }

    void reordered(SortedSet<Runner> previous) {
      timesBefore = previous == null ? null : times(previous);
    }
  }

  @Replicated
  static class UnorderedRace {
    @ReplicatedProperty TreeSet<Runner> ranking;

    @ReplicatedProperty
    final TreeSet<Runner> bySecret =
        new TreeSet<>(Comparator.comparingInt(runner -> runner.secret));
  }

  private final Race race = new Race();

  private static List<Integer> times(java.util.Collection<Runner> runners) {
    return runners.stream().map(runner -> runner.time).toList();
  }

  private Runner runner(Object parent, int time) {
    Runner runner = new Runner();
    runner.time = time;
    runner.secret = time;
    server.spawn(runner);
    server.setParent(runner, parent);
    return runner;
  }

  private Race enter(int... times) {
    server.spawn(race);
    for (int time : times) {
      Runner runner = runner(race, time);
      runner.beaten.addAll(race.ranking);
      List.of(race.byWins, race.ranking, race.reversed, race.next, race.favourites)
          .forEach(each -> each.add(runner));
      race.laps.put(new Lap(time), runner);
    }
    network.settle();
    return replica(client, race);
  }

  @Test
  void replicasAndSavesHaveTheOrder() throws IOException {
    server.onWarning(warning -> {});
    enter(20, 10, 30);
    for (Race copy : copies(race)) {
      assertThat(times(copy.ranking)).containsExactly(10, 20, 30).inOrder();
      assertThat(times(copy.reversed)).containsExactly(30, 20, 10).inOrder();
      assertThat(times(copy.laps.values())).containsExactly(30, 20, 10).inOrder();
      assertThat(copy.next.peek().time).isEqualTo(10);
      assertThat(times(copy.byWins)).containsExactly(20, 10, 30).inOrder();
    }
  }

  @Test
  void theOrderFollowsAReplicatedField() {
    Race replica = enter(20, 10, 30);
    Runner first = race.next.poll();
    race.ranking.remove(first);
    first.time = 40;
    race.ranking.add(first);
    race.next.add(first);
    network.settle();

    assertThat(times(replica.ranking)).containsExactly(20, 30, 40).inOrder();
    assertThat(replica.next.peek().time).isEqualTo(20);
  }

  @Test
  void theComparatorOutlastsNullAndIsInThePreviousValue() {
    Race replica = enter(20, 10);
    SortedSet<Runner> kept = race.reversed;
    race.reversed = null;
    network.settle();
    assertThat(replica.timesBefore).containsExactly(20, 10).inOrder();

    race.reversed = kept;
    for (int turn = 0; turn < 2; turn++) {
      server.setOwner(race, null);
      network.settle();
      server.setOwner(race, network.connectionTo(client));
      network.settle();
    }

    assertThat(times(replica.reversed)).containsExactly(20, 10).inOrder();
    assertThat(times(replica.favourites)).containsExactly(10, 20).inOrder();
  }

  @Test
  void withNoComparatorTheErrorSaysWhereToPutOne() {

    UnorderedRace unordered = new UnorderedRace();
    server.spawn(unordered);
    unordered.ranking = new TreeSet<>(BY_TIME);
    unordered.ranking.add(runner(unordered, 1));

    assertThat(assertThrows(ReplicationException.class, network::settle))
        .hasMessageThat()
        .containsMatch("UnorderedRace.ranking.*let the field's initializer");
    assertThat(assertThrows(SaveException.class, () -> server.loadJson(server.toJson(unordered))))
        .hasMessageThat()
        .contains("let the field's initializer");
  }

  @Test
  void anOrderThatReadsWhatDoesNotTravelIsReported() {
    List<String> warnings = new ArrayList<>();
    client.onWarning(warnings::add);
    UnorderedRace unordered = new UnorderedRace();
    server.spawn(unordered);
    unordered.bySecret.addAll(List.of(runner(unordered, 1), runner(unordered, 2)));
    network.settle();

    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).startsWith("UnorderedRace.bySecret lacks keys");
  }
}

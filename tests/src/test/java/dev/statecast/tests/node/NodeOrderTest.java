package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A TypeScript client has no comparators, and still has sorted collections in their order. */
class NodeOrderTest {
  @Replicated
  static class Angler {
    @ReplicatedProperty int badge;
    @ReplicatedProperty int weight;
  }

  @Replicated
  static class Derby {
    @ReplicatedProperty Map<Integer, String> prizes = new TreeMap<>(Comparator.reverseOrder());

    @ReplicatedProperty final Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);

    @ReplicatedProperty
    final Set<Angler> ranking =
        new TreeSet<>(
            Comparator.comparingInt((Angler each) -> each.weight)
                .thenComparingInt(each -> each.badge));
  }

  @Replicated
  static class Tide {
    @ReplicatedProperty final Map<Double, String> marks = new TreeMap<>();
    @ReplicatedProperty final Set<Float> levels = new TreeSet<>();
  }

  private static final String KEYS =
      "world.all(Derby).flatMap((it) => [...it.prizes.keys(), ...it.days,"
          + " ...Array.from(it.ranking, (angler) => angler.badge)]).join()";

  @AutoClose private final NodeGame game = new NodeGame();
  private final World server = game.server();
  private final Random random = new Random(1);
  private final Derby derby = new Derby();
  private final List<Angler> anglers = new ArrayList<>();

  @Test
  void theOrderIsTheServersInEveryFrameAndAfterSkippedOnes() {
    Channel channel = server.channel("derby");
    server.spawn(derby, channel);
    spawnAnglers(8);
    SteppedClient prompt = game.join();
    SteppedClient slow = game.join();
    channel.subscribe(game.connectionTo(prompt));
    channel.subscribe(game.connectionTo(slow), 100);
    for (int round = 0; round < 25; round++) {
      for (int frame = 0; frame < 6; frame++) {
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
          change();
        }
        game.tick();
        assertWithMessage("round %s", round).that(prompt.eval(KEYS)).isEqualTo(keys());
      }
      game.settle();
      assertWithMessage("round %s", round).that(slow.eval(KEYS)).isEqualTo(keys());
    }
  }

  @Test
  void minusZeroIsAKeyOfItsOwn() {
    Tide tide = new Tide();
    tide.marks.putAll(Map.of(-0.0, "ebb", 0.0, "flood"));
    tide.levels.addAll(List.of(-0f, 0f));
    server.spawn(tide);
    SteppedClient client = game.join();
    client.run("tide = world.all(Tide)[0]; seen = []");
    assertThat(client.eval("[...tide.marks].flat()")).isEqualTo("[ -0, 'ebb', 0, 'flood' ]");
    assertThat(client.eval("[tide.marks.get(-0), tide.marks.get(0), ...tide.marks.keys()]"))
        .isEqualTo("[ 'ebb', 'flood', -0, 0 ]");
    client.run("[tide.marks, tide.levels].forEach((it) => it.forEach((_, key) => seen.push(key)))");
    assertThat(client.eval("seen")).isEqualTo("[ -0, 0, -0, 0 ]");
    tide.levels.remove(0f);
    game.settle();
    assertThat(client.eval("[...tide.levels, tide.levels.has(-0), tide.levels.has(0)]"))
        .isEqualTo("[ -0, true, false ]");
  }

  @Test
  void whatTheServerPassesOnFromAnotherClientIsSortedToo() {
    server.accept(Derby.class);
    server.onSpawn(Derby.class, server.global()::add);
    SteppedClient early = game.join();
    try (World author = game.dial()) {
      game.settle();
      author.tick();
      author.spawn(derby);
      for (int round = 0; round < 25; round++) {
        changeValues();
        author.tick();
        game.settle();
        assertWithMessage("round %s", round).that(early.eval(KEYS)).isEqualTo(keys());
      }
      assertThat(game.join().eval(KEYS)).isEqualTo(keys());
    }
  }

  @Test
  void oneMoveInALongRankingSendsOneEntry() {
    server.spawn(derby);
    spawnAnglers(300);
    derby.ranking.addAll(anglers);
    SteppedClient client = game.join();
    for (int weight : List.of(-1, 1)) {
      long before = game.connectionTo(client).bytesSent();
      weigh(anglers.get(150), weight);
      game.tick();
      assertThat(game.connectionTo(client).bytesSent() - before).isLessThan(100);
      assertThat(client.eval(KEYS)).isEqualTo(keys());
    }
  }

  @Test
  void aMoveArrivesInTheFrameInWhichItsActorChangesChannels() {
    Channel pond = server.channel("pond");
    Channel lake = server.channel("lake");
    server.spawn(derby, pond);
    spawnAnglers(3);
    derby.ranking.addAll(anglers);
    SteppedClient client = game.join();
    pond.subscribe(game.connectionTo(client));
    game.settle();

    weigh(anglers.get(0), 9);
    pond.remove(derby);
    lake.add(derby);
    lake.subscribe(game.connectionTo(client));
    game.settle();
    assertThat(client.eval(KEYS)).isEqualTo("1,2,0");
  }

  @Test
  void aSortedMapThatTakesThePlaceOfAHashMapHasItsOrder() {
    derby.prizes = new HashMap<>();
    server.spawn(derby);
    SteppedClient client = game.join();
    for (int prize : List.of(3, 1, 2)) {
      derby.prizes.put(prize, "cup");
      game.tick();
    }

    derby.prizes = new TreeMap<>(derby.prizes);
    game.settle();
    assertThat(client.eval(KEYS)).isEqualTo("1,2,3");
  }

  private void spawnAnglers(int count) {
    for (int i = 0; i < count; i++) {
      Angler angler = new Angler();
      angler.badge = i;
      anglers.add(angler);
      server.spawn(angler);
    }
  }

  private void change() {
    changeValues();
    weigh(anglers.get(random.nextInt(anglers.size())), random.nextInt(20));
  }

  private void changeValues() {
    int prize = random.nextInt(12);
    if (derby.prizes.remove(prize) == null) {
      derby.prizes.put(prize, "cup");
    }
    DayOfWeek day = DayOfWeek.of(1 + random.nextInt(7));
    if (!derby.days.remove(day)) {
      derby.days.add(day);
    }
  }

  private void weigh(Angler angler, int weight) {
    derby.ranking.remove(angler);
    angler.weight = weight;
    derby.ranking.add(angler);
  }

  private String keys() {
    return Stream.of(
            derby.prizes.keySet().stream(),
            derby.days.stream(),
            derby.ranking.stream().map(angler -> angler.badge))
        .flatMap(each -> each.map(String::valueOf))
        .collect(joining(","));
  }
}

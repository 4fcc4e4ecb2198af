package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.Visit.TICKS_A_SECOND;

import com.google.common.collect.Range;
import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.inspector.Farm.Goat;
import dev.statecast.inspector.Farm.Hen;
import dev.statecast.inspector.Ledger.Cost;
import dev.statecast.internal.engine.Internals;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "packed: {0}")
@ValueSource(booleans = {true, false})
class CostTest {
  private final boolean packed;
  private final TestNetwork network;
  private final World server;
  private final Visit visit;
  private final Goat goat = new Goat();
  private final List<Hen> hens = Stream.generate(Hen::new).limit(50).toList();

  CostTest(boolean packed) {
    this.packed = packed;
    network = new TestNetwork(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(packed));
    for (int client = 0; client < 3; client++) {
      network.addClient();
    }
    server = network.server();
    visit = new Visit(network, server);
  }

  @BeforeEach
  void spawn() {
    server.spawn(goat);
    hens.forEach(server::spawn);
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aPropertyIsChargedForEachConnectionThatIsSentIt() {
    Second second = visit.measure(this::rewriteDiary);

    assertThat(names(second)).containsExactly("Goat Goat.diary");
    Cost diary = second.costs().get(0);
    assertThat(diary.count()).isEqualTo(3 * TICKS_A_SECOND);
    assertThat((double) diary.bytes() / diary.count()).isWithin(7).of(1009);
    assertThat(diary.entering()).isEqualTo(0);
  }

  @Test
  void anInheritedPropertyIsChargedToTheClassOfEachActor() {
    Second second =
        visit.measure(
            () -> {
              goat.x++;
              hens.forEach(hen -> hen.x++);
            });

    assertThat(cost(second, "Goat Animal.x").count()).isEqualTo(3 * TICKS_A_SECOND);
    assertThat(cost(second, "Hen Animal.x").count()).isEqualTo(50 * 3 * TICKS_A_SECOND);
  }

  @Test
  void aLongValueCostsTheSameAmongManyShortOnes() {
    long alone = cost(visit.measure(this::rewriteDiary), "Goat Goat.diary").bytes();
    Second crowded =
        visit.measure(
            () -> {
              rewriteDiary();
              hens.forEach(hen -> hen.tilt += 0.01f);
            });

    assertThat(cost(crowded, "Goat Goat.diary").bytes()).isWithin(alone / 50).of(alone);
  }

  @Test
  void aSteadyMoveCostsLessThanARandomOneIfPacked() {
    Random random = new Random(1);
    Runnable walk =
        () ->
            hens.forEach(
                hen -> {
                  hen.x++;
                  hen.tilt = random.nextFloat();
                });
    hens.forEach(hen -> hen.x = 1000);
    visit.measure(walk);

    Second second = visit.measure(walk);

    double ratio =
        (double) cost(second, "Hen Hen.tilt").bytes() / cost(second, "Hen Animal.x").bytes();
    assertThat(ratio).isIn(packed ? Range.atLeast(5.0) : Range.closed(0.8, 1.2));
  }

  @Test
  void aListIsChargedForItsChangedSlotsAlone() {
    for (long step = 0; step < 1000; step++) {
      goat.steps.add(step);
    }
    network.settle();

    Cost steps = cost(visit.measure(() -> goat.steps.add(1L)), "Goat Goat.steps");

    assertThat(steps.bytes() / steps.count()).isLessThan(30);
  }

  @Test
  void anOwnerOnlyPropertyIsChargedOnceAndAServerOnlyOneNever() {
    server.setOwner(goat, connection(0));
    network.settle();

    Second second = visit.measure(() -> goat.cunning = ++goat.price);

    assertThat(names(second)).containsExactly("Goat Goat.price");
    assertThat(second.costs().get(0).count()).isEqualTo(TICKS_A_SECOND);
  }

  @Test
  void whatAFilterHidesCostsNothingUntilItEnters() {
    connection(0).setFilter(actor -> actor != goat);
    network.settle();
    assertThat(cost(visit.measure(() -> goat.x++), "Goat Animal.x").count())
        .isEqualTo(2 * TICKS_A_SECOND);

    Cost diary = cost(visit.measure(() -> connection(0).setFilter(null)), "Goat Goat.diary");
    assertThat(diary.count()).isEqualTo(1);
    assertThat(diary.entering()).isEqualTo(diary.bytes());
  }

  @Test
  void aSlowSubscriberIsChargedOnlyWhenItIsServed() {
    Channel pen = server.channel("pen");
    server.move(goat, pen);
    pen.subscribe(connection(0), 500);
    network.settle();

    Second second = visit.measure(this::rewriteDiary);

    assertThat(cost(second, "Goat Goat.diary").count()).isEqualTo(2);
    List<ChannelTable.Row> channels = visit.ask("view=channels").channels().rows();
    assertThat(channels.get(1).sent()).isEqualTo(0);
    assertThat((double) channels.get(0).sent()).isWithin(50).of(2030);
  }

  @Test
  void eventsAndCallsHaveCostsOfTheirOwn() {
    network.client(1).on(Farm.Bell.class, (from, bell) -> {});
    Second second =
        visit.measure(
            () -> {
              server.send(connection(1), new Farm.Bell("d".repeat(100)));
              HenRpc.cluck(server, hens.get(0), 3);
            });

    Cost bell = cost(second, "Bell Bell");
    assertThat(bell.kind()).isEqualTo("event");
    assertThat((double) bell.bytes() / TICKS_A_SECOND).isWithin(5).of(108);
    assertThat(cost(second, "Hen Hen.cluck").count()).isEqualTo(3 * TICKS_A_SECOND);
  }

  @Test
  void theCostsOfARandomGameAddUpToWhatWasSent() {
    Random random = new Random(9);
    server.setOwner(goat, connection(2));
    connection(0).setFilter(actor -> ((Farm.Animal) actor).x < 0.8);
    server.global().subscribe(connection(1), 300);
    List<Hen> flock = new ArrayList<>(hens);
    for (int round = 0; round < 10; round++) {
      long before = server.counters().bytesSent();
      long messagesBefore = server.counters().messagesSent();
      Second second = visit.measure(() -> play(random, flock));

      long sent = server.counters().bytesSent() - before;
      long messages = server.counters().messagesSent() - messagesBefore;
      long named = second.costs().stream().mapToLong(Cost::bytes).sum();
      assertThat(second.sent()).isWithin(sent / 10).of(sent);
      assertThat(second.connections().rows().stream().mapToLong(Second.Traffic::sent).sum())
          .isEqualTo(second.sent());
      assertThat(named).isAtMost(second.sent());
      // The rest is each frame's header, and its lists of enters and leaves.
      assertThat(named).isAtLeast(second.sent() - 70 * messages);
    }
  }

  @Test
  void aSecondCountsItsTicksAndTimesEachPhase() {
    Phases.Totals phases = visit.measure(this::rewriteDiary).phases();

    assertThat(phases.ticks()).isEqualTo(TICKS_A_SECOND);
    assertThat(List.of(phases.receive(), phases.diff(), phases.send(), phases.inspector()))
        .doesNotContain(0L);
    assertThat(phases.slowest()).isAtMost(phases.receive() + phases.diff() + phases.send());
  }

  @Test
  void nothingIsMeasuredBeforeAPageOpensOrAfterItCloses() {
    assertThat(Internals.engine(server).probe.isMetering()).isFalse();
    visit.measure(this::rewriteDiary);
    assertThat(Internals.engine(server).probe.isMetering()).isTrue();

    network.advance(Duration.ofMillis(Watch.IDLE_MILLIS));
    network.tick();

    assertThat(Internals.engine(server).probe.isMetering()).isFalse();
    assertThat(visit.ask("").seconds()).isEmpty();
  }

  private void play(Random random, List<Hen> flock) {
    flock.stream().filter(hen -> random.nextInt(3) == 0).forEach(hen -> hen.x = random.nextFloat());
    server.despawn(flock.remove(random.nextInt(flock.size())));
    Hen chick = new Hen();
    chick.name = "c".repeat(random.nextInt(200));
    flock.add(chick);
    server.spawn(chick);
    goat.friend = random.nextBoolean() ? chick : null;
    goat.weight++;
    goat.haunts.put("h" + random.nextInt(5), new Farm.Spot(random.nextInt(), 1));
  }

  private void rewriteDiary() {
    goat.diary = (goat.diary.startsWith("a") ? "b" : "a").repeat(1000);
  }

  private Connection connection(int client) {
    return network.connectionTo(network.client(client));
  }

  private static List<String> names(Second second) {
    return second.costs().stream().map(cost -> cost.owner() + " " + cost.name()).toList();
  }

  private static Cost cost(Second second, String name) {
    assertThat(names(second)).contains(name);
    return second.costs().get(names(second).indexOf(name));
  }
}

package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.statecast.tests.schema.Version.get;
import static dev.statecast.tests.schema.Version.set;
import static dev.statecast.tests.schema.Version.show;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two compilations of one game, each in its own class loader, over TCP. */
class SideBySideTest {
  static final String OLD =
      """
      @Replicated class Actor { @ReplicatedProperty int x; }
      @Replicated class Hero extends Actor {
        @ReplicatedProperty int gold, luck = 5, rank;
        @ReplicatedProperty Mode mode = Mode.IDLE;
        @ReplicatedProperty List<Mode> history = new ArrayList<>();
        @ReplicatedProperty Map<Mode, Integer> times = new TreeMap<>();
        @ReplicatedProperty Actor target;
        @ReplicatedProperty Order order;
        @ReplicatedProperty Item item;
      }
      @Replicated class Rat extends Actor { @ReplicatedProperty int teeth; }
      enum Mode { IDLE, RUN, SWIM }
      sealed interface Order {}
      record Walk() implements Order {}
      record Item(int count) { Item() { this(3); } }
      """;
  static final String NEW =
      """
      @Replicated class Actor { @ReplicatedProperty int x; }
      @Replicated class Hero extends Actor {
        @ReplicatedProperty(formerly = "gold") long coins;
        @ReplicatedProperty int armour = 10;
        @ReplicatedProperty Integer rank = 3;
        @ReplicatedProperty Mode mode = Mode.IDLE;
        @ReplicatedProperty List<Mode> history = new ArrayList<>();
        @ReplicatedProperty Map<Mode, Integer> times = new TreeMap<>();
        @ReplicatedProperty Actor target;
        @ReplicatedProperty Order order;
        @ReplicatedProperty Item item;
      }
      @Replicated class Mage extends Hero { @ReplicatedProperty int mana; }
      @Replicated class Druid extends Mage { @ReplicatedProperty String form; }
      @Replicated class Cloud { @ReplicatedProperty int rain; }
      enum Mode { FLY, IDLE, RUN }
      sealed interface Order {}
      record Walk() implements Order {}
      record Cast() implements Order {}
      record Item(String name, int count) { Item() { this("axe", 4); } }
      """;

  @TempDir static Path folder;
  private static Version old;
  private static Version next;

  private final List<String> warnings = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private World server;
  private World client;
  private Connection connection;
  private Object hero;
  private int id;

  @BeforeAll
  static void compile() throws IOException {
    old = Version.first(OLD, folder);
    next = old.next(NEW);
    next.compiled().changes().assertCompatible();
  }

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  @Test
  void anOldClientSkipsNewPropertiesAndKeepsRemovedOnes() throws Exception {
    play(next, old);
    assertThat(client.find(id, Object.class).getClass()).isNotEqualTo(hero.getClass());
    set(hero, "item", next.make("Item"));
    for (int round = 1; round <= 3; round++) {
      set(hero, "armour", round);
      set(hero, "coins", -round);
      deliver();
      assertThat(show(client, id, "gold", "luck", "item"))
          .isEqualTo("Hero gold=-" + round + " luck=5 item=Item[count=4]");
    }
    assertSkippedOnce("the field Hero.armour", "the field game.Item.name");
  }

  @Test
  void aNewClientSkipsRemovedPropertiesAndKeepsItsInitializers() throws Exception {
    play(old, next);
    set(hero, "item", old.make("Item"));
    for (int round = 1; round <= 3; round++) {
      set(hero, "luck", round);
      set(hero, "gold", -round);
      deliver();
      assertThat(show(client, id, "coins", "armour", "item"))
          .isEqualTo("Hero coins=-" + round + " armour=10 item=Item[name=null, count=3]");
    }
    assertSkippedOnce("the field Hero.luck");
  }

  @Test
  void aValuePastTheOlderTypeIsSkippedNotCut() throws Exception {
    play(next, old);
    set(hero, "coins", 12);
    deliver();
    set(hero, "coins", (1L << 32) + 1);
    set(hero, "rank", null);
    deliver();
    assertThat(show(client, id, "gold", "rank")).isEqualTo("Hero gold=12 rank=3");
    assertThat(warnings.toString()).containsMatch("in Hero.gold.*null for int in Hero.rank");
  }

  @Test
  void aNewClassAppearsAsItsNearestKnownAncestorOrNotAtAll() throws Exception {
    play(next, old);
    Object cloud = next.make("Cloud");
    int cloudId = server.spawn(cloud);
    for (int round = 1; round <= 2; round++) {
      Object druid = next.make("Druid");
      int druidId = server.spawn(druid);
      set(hero, "target", druid);
      deliver();
      set(druid, "x", round);
      set(druid, "mana", round);
      set(druid, "form", "bear");
      set(cloud, "rain", round);
      deliver();
      assertThat(show(client, druidId, "x")).isEqualTo("Hero x=" + round);
      assertThat(get(client.find(id, Object.class), "target"))
          .isSameInstanceAs(client.find(druidId, Object.class));
      server.despawn(druid);
    }
    assertThat(client.find(cloudId, Object.class)).isNull();
    server.despawn(cloud);
    deliver();
    assertThat(client.all(Object.class)).hasSize(1);
    assertSkippedOnce(
        "the field Hero.armour", "the class Cloud", "the class Druid", "the class Mage");
  }

  @Test
  void soDoesARemovedClassOnANewClient() throws Exception {
    play(old, next);
    Object rat = old.make("Rat");
    set(rat, "x", 8);
    set(rat, "teeth", 2);
    int ratId = server.spawn(rat);
    deliver();
    assertThat(show(client, ratId, "x")).isEqualTo("Actor x=8");
    assertSkippedOnce("the field Hero.luck", "the class Rat");
  }

  @Test
  void aNewConstantLeavesTheFieldAsItWas() throws Exception {
    play(next, old);
    assertSkipsConstant(next, "FLY");
    assertSkippedOnce("the field Hero.armour", "the constant game.Mode.FLY in Hero.mode");
  }

  @Test
  void soDoesARemovedConstantOnANewClient() throws Exception {
    play(old, next);
    assertSkipsConstant(old, "SWIM");
    assertSkippedOnce("the field Hero.luck", "the constant game.Mode.SWIM in Hero.mode");
  }

  @Test
  void soDoesANewCase() throws Exception {
    play(next, old);
    set(hero, "order", next.make("Walk"));
    deliver();
    set(hero, "order", next.make("Cast"));
    deliver();
    assertThat(show(client, id, "order")).isEqualTo("Hero order=Walk[]");
    assertSkippedOnce("the field Hero.armour", "the case game.Order.Cast in Hero.order");
  }

  @Test
  void aNewConstantIsNullInAListAndLeftOutAsAKey() throws Exception {
    play(next, old);
    Object fly = next.constant("Mode", "FLY");
    Object run = next.constant("Mode", "RUN");
    set(hero, "history", List.of(run, fly, run));
    set(hero, "times", Map.of(run, 1, fly, 2));
    deliver();
    assertThat(show(client, id, "history", "times"))
        .isEqualTo("Hero history=[RUN, null, RUN] times={RUN=1}");
    set(hero, "history", List.of(fly, run));
    set(hero, "times", Map.of(run, 3));
    deliver();
    assertThat(show(client, id, "history", "times"))
        .isEqualTo("Hero history=[RUN, RUN] times={RUN=3}");
  }

  @Test
  void theSendersConditionDecidesWhoSeesAProperty() throws Exception {
    Version hiding =
        old.next(OLD.replace(" int gold", "(condition = Condition.OWNER_ONLY) int gold"));
    play(hiding, old);
    set(hero, "gold", 4);
    deliver();
    assertThat(show(client, id, "gold")).isEqualTo("Hero gold=0");
    server.setOwner(hero, server.connections().get(0));
    deliver();
    assertThat(show(client, id, "gold")).isEqualTo("Hero gold=4");
    server.setOwner(hero, null);
    deliver();
    assertThat(show(client, id, "gold")).isEqualTo("Hero gold=0");
  }

  @Test
  void buildsWithoutALockAreRefusedWithTheFirstDifference() {
    assertRefused(
        Version.sources(OLD).compile().schema(),
        Version.sources(OLD.replace("int gold", "int age, gold")).compile().schema(),
        "the server has \"Hero.gold = 1 int\" where the client has \"Hero.age = 1 int\"");
  }

  @Test
  void locksOfTwoBranchesThatGaveOneNumberAreRefused() throws IOException {
    assertRefused(
        next.schema(),
        old.next(OLD.replace("int gold", "int age, gold")).schema(),
        "Hero.age has the number 10, which was armour's");
  }

  @Test
  void aBuildThatHasLostItsLockIsRefused() {
    assertRefused(next.schema(), Version.sources(NEW).compile().schema(), "Cloud has the number 2");
  }

  private void assertRefused(WorldSchema ofServer, WorldSchema ofClient, String difference) {
    connect(ofServer, ofClient);
    tickUntil(() -> connection.state() == Connection.State.CLOSED && !refusals.isEmpty());
    assertThat(connection.closeReason()).contains(difference);
    assertThat(refusals.get(0)).contains(difference);
    assertThat(server.connections()).isEmpty();
  }

  private void assertSkipsConstant(Version ofServer, String unknown) throws Exception {
    for (String known : List.of("RUN", "IDLE")) {
      for (String sent : List.of(known, unknown)) {
        set(hero, "mode", ofServer.constant("Mode", sent));
        deliver();
        assertThat(show(client, id, "mode")).isEqualTo("Hero mode=" + known);
      }
    }
  }

  private void assertSkippedOnce(String... things) {
    assertThat(warnings)
        .containsExactlyElementsIn(
            Arrays.stream(things)
                .map(thing -> "skipped " + thing + ", which this schema cannot hold")
                .toList());
  }

  private void connect(WorldSchema ofServer, WorldSchema ofClient) {
    server = new World(ofServer);
    client = new World(ofClient);
    client.onWarning(warnings::add);
    server.onRefusal(refused -> refusals.add(refused.closeReason()));
    connection = client.connect(server.listen("tcp://127.0.0.1:0"));
  }

  private void play(Version ofServer, Version ofClient) throws Exception {
    connect(ofServer.schema(), ofClient.schema());
    hero = ofServer.make("Hero");
    id = server.spawn(hero);
    tickUntil(() -> client.find(id, Object.class) != null);
  }

  /** Frames arrive whole, so the client has every change once it has this one. */
  private void deliver() throws Exception {
    int mark = (int) get(hero, "x") + 1;
    set(hero, "x", mark);
    tickUntil(() -> show(client, id, "x").equals("Hero x=" + mark));
  }

  private void tickUntil(BooleanSupplier done) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (!done.getAsBoolean()) {
      assertWithMessage("gave up; close reason: %s", connection.closeReason())
          .that(System.nanoTime() - deadline)
          .isLessThan(0);
      server.tick();
      client.tick();
      LockSupport.parkNanos(100_000);
    }
  }
}

package dev.statecast.tests.construction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** A class needs no constructor without arguments. */
class ConstructorsTest extends EveryWay {
  @ReplicatedStruct
  static class CtorSpot {
    float x;
    float y;
    final transient float length;

    CtorSpot(float x, float y) {
      this.x = x;
      this.y = y;
      length = (float) Math.hypot(x, y);
    }
  }

  @Replicated
  abstract static class CtorBody {
    @ReplicatedProperty private final CtorSpot position;

    CtorBody(float x, float y) {
      position = new CtorSpot(x, y);
    }

    CtorSpot position() {
      return position;
    }
  }

  @Replicated
  static class CtorPlatform extends CtorBody {
    @ReplicatedProperty int mType;
    final String look;

    private CtorPlatform(int type, float x, float y) {
      super(x, y);
      mType = type;
      look = "platform" + type;
    }
  }

  @InEveryWay
  void parametersGetTheirPropertiesAndTheOthersZero(Way way) throws IOException {
    CtorPlatform copy = copy(way, new CtorPlatform(2, 3, 4));

    assertThat(copy.look).isEqualTo("platform2");
    assertThat(copy.position().y).isEqualTo(4f);
  }

  @Replicated
  static class CtorRoute {
    @ReplicatedProperty Map<String, List<CtorSpot>> stops;
    final Object alias;

    CtorRoute(Map<String, List<CtorSpot>> planned) {
      stops = planned;
      alias = stops;
    }
  }

  @InEveryWay
  void aParameterIsKnownByItsTypeAndStructsAreConstructedToo(Way way) throws IOException {
    CtorRoute copy = copy(way, new CtorRoute(Map.of("a", List.of(new CtorSpot(3, 4)))));

    assertThat(copy.stops.get("a").get(0).length).isEqualTo(5f);
    assertThat(copy.alias).isSameInstanceAs(copy.stops);
  }

  /** As a library's class, which the game cannot mark. */
  static class LibraryShape {
    private final String id;
    private float width;

    LibraryShape(String id) {
      this.id = Objects.requireNonNull(id);
    }
  }

  @Replicated(inheritedFields = {"id", "width"})
  static class CtorCrate extends LibraryShape {
    final String label;

    CtorCrate(String id) {
      super(id);
      label = "crate " + id;
    }
  }

  @InEveryWay
  void aLibrarysFieldsTravelWhenTheyAreNamed(Way way) throws IOException {
    LibraryShape crate = new CtorCrate("a");
    crate.width = 3;

    LibraryShape copy = copy(way, crate);

    assertThat(copy.width).isEqualTo(3f);
    assertThat(copy.id).isEqualTo("a");
    assertThat(((CtorCrate) copy).label).isEqualTo("crate a");
  }

  @Test
  void standInsAreReportedOnce() {
    World client = network.addClient();
    List<String> warnings = new ArrayList<>();
    client.onWarning(warnings::add);

    server.spawn(new CtorPicky(new Template(), "a", 1));
    server.spawn(new CtorPicky(new Template(), "b", 1));
    network.settle();

    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0)).containsMatch("CtorPicky.*stand-ins.*world.factory");
  }

  @Replicated
  static class CtorStage {
    @ReplicatedProperty int score;
    final transient Template look;
    final Runnable listener;
    final Iterable<String> lines;
    Template lastLook;

    CtorStage(Template look, Runnable listener, List<String> lines) {
      this.look = look;
      this.listener = listener;
      this.lines = lines;
    }
  }

  @Test
  void soIsAFieldThatKeepsANullUnlessItIsTransient() {
    World client = network.addClient();
    List<String> warnings = new ArrayList<>();
    client.onWarning(warnings::add);

    server.spawn(new CtorStage(new Template(), () -> {}, List.of()));
    server.spawn(new CtorStage(new Template(), () -> {}, List.of()));
    network.settle();

    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0))
        .containsMatch("null in listener and lines, .*world.factory.*CtorStage");
  }

  static class Template {
    int health = 7;
  }

  @Replicated
  static class CtorPicky {
    @ReplicatedProperty int health;
    final List<String> log = new ArrayList<>();

    CtorPicky(Template template, String name, int level) {

      health = template.health * name.length() / level;
    }
  }

  @InEveryWay
  void aConstructorThatRefusesZeroGetsStandIns(Way way) throws IOException {
    CtorPicky copy = copy(way, new CtorPicky(new Template(), "four", 2));

    assertThat(copy.health).isEqualTo(14);
    assertThat(copy.log).isEmpty();
  }

  @Replicated
  static class CtorRolled {
    @ReplicatedProperty final List<Integer> rolls = new ArrayList<>();

    CtorRolled(IntSupplier dice) {
      rolls.add(36 / dice.getAsInt());
    }
  }

  @Replicated
  static class CtorAsserting {
    @ReplicatedProperty int score;
    final Runnable listener;
    final int firstLook;

    CtorAsserting(Runnable listener, Template[] looks) {
      if (listener == null) {
        throw new AssertionError();
      }
      this.listener = listener;
      listener.run();
      firstLook = looks[0].health;
    }
  }

  @InEveryWay
  void anAssertIsARefusalAndAListenerOrAnArrayHasAStandIn(Way way) throws IOException {
    CtorAsserting copy = copy(way, new CtorAsserting(() -> {}, new Template[] {new Template()}));

    assertThat(copy.firstLook).isEqualTo(7);
    assertThat(Set.of(copy.listener)).contains(copy.listener);
  }

  @InEveryWay
  void noConstructorIsNeededWhereEveryFieldTravels(Way way) throws IOException {
    assertThat(copy(way, new CtorRolled(() -> 6)).rolls).containsExactly(6);
  }

  @Replicated
  static class CtorHopeless {
    @ReplicatedProperty int roll;
    final IntSupplier dice;

    CtorHopeless(IntSupplier dice) {
      this.dice = dice;
      roll = 36 / dice.getAsInt();
    }
  }

  @InEveryWay
  void whereNothingCanMakeItTheErrorNamesTheFactory(Way way) {
    Exception error = assertThrows(Exception.class, () -> copy(way, new CtorHopeless(() -> 1)));

    assertThat(error)
        .hasMessageThat()
        .contains("world.factory for " + CtorHopeless.class.getName());
  }

  @Replicated
  static class CtorMortal {
    @ReplicatedProperty int health;
    final List<String> log = new ArrayList<>();

    CtorMortal(int health) {
      if (health <= 0) {
        throw new IllegalArgumentException("born dead");
      }
      this.health = health;
    }
  }

  @InEveryWay
  void aValueThatTheConstructorRefusesIsSetAfterwards(Way way) throws IOException {
    CtorMortal mortal = new CtorMortal(5);
    mortal.health = 0;

    assertThat(copy(way, mortal).health).isEqualTo(0);
  }

  @Test
  void aClientsValueThatTheConstructorRefusesClosesTheClient() {
    World client = network.addClient();
    server.accept(CtorMortal.class);
    network.settle();
    CtorMortal mortal = new CtorMortal(5);
    mortal.health = -1;
    client.spawn(mortal);

    assertThrows(ReplicationException.class, network::settle);
    network.settle();

    assertThat(server.all(CtorMortal.class)).isEmpty();
    assertThat(server.connections()).isEmpty();
  }

  @Replicated
  static class CtorBoss {
    int taunts;

    class Taunt extends CtorMortal {
      Taunt() {
        super(1);
        taunts++;
      }
    }
  }

  @Test
  void aClientCannotHaveAConstructorRunOnTheServersActor() throws IOException {
    CtorBoss boss = new CtorBoss();
    server.accept(CtorMortal.class);
    CtorBoss copy = copy(Way.REPLICA, boss);

    other.spawn(copy.new Taunt());
    network.settle();

    assertThat(server.all(CtorBoss.Taunt.class)).hasSize(1);
    assertThat(boss.taunts).isEqualTo(0);
  }

  @Replicated
  static class CtorShip {
    @ReplicatedProperty int ammo = 10;
    @ReplicatedProperty final List<CtorRound> fired = new ArrayList<>();
    @ReplicatedProperty CtorShip flagship;
  }

  @Replicated
  static class CtorRound {
    @ReplicatedProperty final CtorShip ship;

    CtorRound(CtorShip ship) {
      this.ship = ship;
      ship.ammo--;
      if (ship.flagship != null) {
        ship.flagship.ammo--;
      }
      ship.fired.add(this);
    }
  }

  private static CtorShip escort() {
    CtorShip ship = new CtorShip();
    ship.flagship = new CtorShip();
    return ship;
  }

  @InEveryWay
  void whatAConstructorDoesToItsArgumentsIsNotDoneTwice(Way way) throws IOException {
    CtorShip ship = new CtorShip();
    ship.flagship = ship;

    CtorShip copy = copy(way, ship, new CtorRound(ship), new CtorRound(ship));

    assertThat(copy.ammo).isEqualTo(6);
    assertThat(copy.fired).hasSize(2);
  }

  @Test
  void norToAReplicaOrToTheServersOwnActor() throws IOException {
    CtorShip ship = escort();
    CtorShip copy = copy(Way.REPLICA, ship, ship.flagship);
    CtorRound round = new CtorRound(ship);
    network.settle();
    server.spawn(round);
    network.settle();
    network.assertConverged();

    server.accept(CtorRound.class);
    network.settle();
    other.spawn(new CtorRound(copy));
    network.settle();

    assertThat(server.all(CtorRound.class)).hasSize(2);
    assertThat(List.of(ship.ammo, ship.flagship.ammo, ship.fired.size())).containsExactly(9, 9, 1);
  }

  @Replicated
  static class CtorLink {
    @ReplicatedProperty final CtorLink next;
    final int length;

    CtorLink(CtorLink next) {
      this.next = next;
      length = next == null ? 1 : next.length + 1;
    }
  }

  @InEveryWay
  void anActorIsMadeAfterThoseThatItsConstructorTakes(Way way) throws IOException {
    List<CtorLink> chain = new ArrayList<>(List.of(new CtorLink(null)));
    while (chain.size() < 5000) {
      chain.add(0, new CtorLink(chain.get(0)));
    }

    List<CtorLink> copies = copies(way, chain.remove(0), chain.toArray());

    assertThat(copies.stream().mapToInt(link -> link.length).max().orElseThrow()).isEqualTo(5000);
  }

  @Replicated
  static class CtorSquad {
    @ReplicatedProperty final Set<CtorRecruit> members;

    CtorSquad(Set<CtorRecruit> members) {
      this.members = members;
    }
  }

  @Replicated
  static class CtorRecruit {
    @ReplicatedProperty final CtorSquad squad;
    @ReplicatedProperty String name;

    CtorRecruit(CtorSquad squad) {
      this.squad = squad;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof CtorRecruit recruit && Objects.equals(name, recruit.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  @InEveryWay
  void constructorsMayTakeEachOthersActorsEvenInASet(Way way) throws IOException {
    CtorSquad squad = new CtorSquad(new HashSet<>());
    for (String name : List.of("Ann", "Bob", "Cy")) {
      CtorRecruit recruit = new CtorRecruit(squad);
      recruit.name = name;
      squad.members.add(recruit);
    }

    CtorSquad copy = copy(way, squad, squad.members.toArray());

    assertThat(copy.members).hasSize(3);
    for (CtorRecruit recruit : other.all(CtorRecruit.class)) {
      assertThat(recruit.squad).isSameInstanceAs(copy);
      assertThat(copy.members.contains(recruit)).isTrue();
    }
  }

  @Replicated
  static class CtorCard {
    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final int face;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    int dealt;

    final String seen;

    CtorCard() {
      this(-1, -1);
    }

    CtorCard(int face, int dealt) {
      this.face = face;
      this.dealt = dealt;
      seen = face + " " + dealt;
    }
  }

  @Test
  void aConstructorIsGivenOnlyWhatItsWorldMaySee() {
    CtorCard card = new CtorCard(9, 1);
    World owner = network.addClient();
    network.settle();
    server.spawn(card);
    server.setOwner(card, network.connectionTo(owner));
    network.settle();
    card.dealt = 2;
    World late = network.addClient();
    network.settle();

    assertThat(owner.all(CtorCard.class).get(0).seen).isEqualTo("9 1");
    assertThat(late.all(CtorCard.class).get(0).seen).isEqualTo("0 1");
    network.assertConverged();
  }

  @Test
  void whatAFileLacksIsLeftToAConstructorThatDoesNotAskForIt() throws IOException {
    World world = new World(GameSchema.get());

    world.loadJson("{\"actors\": [{\"class\": \"CtorCard\"}]}");

    assertThat(world.all(CtorCard.class).get(0).face).isEqualTo(-1);
  }

  @Test
  void aCollectionThatAFileLacksIsEmpty() throws IOException {
    World world = new World(GameSchema.get());

    world.loadJson("{\"actors\": [{\"class\": \"CtorSquad\"}]}");

    assertThat(world.all(CtorSquad.class).get(0).members).isEmpty();
  }

  @Replicated
  static class CtorRunner {
    @ReplicatedProperty float speed = 7.5f;
    @ReplicatedProperty DayOfWeek rest = DayOfWeek.SUNDAY;
    @ReplicatedProperty int laps = 3;
    @ReplicatedProperty CtorSpot home = new CtorSpot(3, 4);

    CtorRunner(float speed, DayOfWeek rest, int laps, CtorSpot home) {
      this.speed += speed;
      this.home = home;
      this.rest = rest;
      this.laps = laps;
    }
  }

  @Test
  void theOnlyConstructorGetsTheInitializersValueForWhatAFileLacks() throws IOException {
    World world = new World(GameSchema.get());

    world.loadJson("{\"actors\": [{\"class\": \"CtorRunner\", \"properties\": {\"laps\": 0}}]}");

    CtorRunner runner = world.all(CtorRunner.class).get(0);
    assertThat(List.of(runner.speed, runner.rest, runner.laps, runner.home.length))
        .containsExactly(7.5f, DayOfWeek.SUNDAY, 0, 5f);
  }

  @ReplicatedStruct
  static class CtorOrders {
    final List<CtorShip> ships;
    final List<CtorShip> slots = new ArrayList<>();
    final transient String title;

    CtorOrders(List<CtorShip> ships) {
      this.ships = List.copyOf(ships);
      title = "for " + ships.size();
    }
  }

  @Replicated
  static class CtorFleet {
    @ReplicatedProperty final String name;
    @ReplicatedProperty final List<CtorShip> ships;
    @ReplicatedProperty CtorOrders orders;
    final String title;

    CtorFleet(String name, List<CtorShip> ships) {
      if (ships.size() > 2) {
        throw new IllegalArgumentException("too many ships");
      }
      this.name = name;
      this.ships = List.copyOf(ships);
      title = "the " + name;
      orders = new CtorOrders(ships);
    }
  }

  @Test
  void aConstructorThatRefusesAnAbsentActorGetsTheCollectionWithoutIt() throws IOException {
    CtorShip far = new CtorShip();
    CtorFleet fleet = new CtorFleet("First", List.of(new CtorShip(), far));
    World client = network.addClient();
    List<String> warnings = new ArrayList<>();
    client.onWarning(warnings::add);
    network.settle();
    network.connectionTo(client).setFilter(actor -> actor != far);
    fleet.ships.forEach(server::spawn);
    fleet.orders.slots.addAll(fleet.ships);
    server.spawn(fleet);
    network.settle();

    CtorFleet copy = client.all(CtorFleet.class).get(0);
    assertThat(List.of(copy.title, copy.orders.title)).containsExactly("the First", "for 1");
    assertThat(copy.orders.slots).hasSize(2);
    assertThat(warnings).isEmpty();

    network.connectionTo(client).setFilter(null);
    network.settle();
    assertThat(copy.ships).containsExactlyElementsIn(client.all(CtorShip.class));
    assertThat(copy.orders.ships).isEqualTo(copy.ships);
  }

  @Test
  void aClientsActorMayCopyAListOfTheServersActors() throws IOException {
    CtorShip ship = new CtorShip();
    server.accept(CtorFleet.class);
    CtorShip copy = copy(Way.REPLICA, ship);

    other.spawn(new CtorFleet("Second", List.of(copy)));
    network.settle();

    CtorFleet fleet = server.all(CtorFleet.class).get(0);
    assertThat(fleet.title).isEqualTo("the Second");
    assertThat(fleet.ships).containsExactly(ship);
    assertThat(fleet.orders.ships).containsExactly(ship);
  }

  @Test
  void andTheConstructorStillSeesHowLongThatListIs() throws Exception {
    server.accept(CtorFleet.class);
    CtorShip copy = copy(Way.REPLICA, new CtorShip());
    CtorFleet fleet = new CtorFleet("Third", List.of());
    var ships = CtorFleet.class.getDeclaredField("ships");
    ships.setAccessible(true);
    ships.set(fleet, List.of(copy, copy, copy));

    other.spawn(fleet);

    assertThrows(ReplicationException.class, network::settle);
    assertThat(server.all(CtorFleet.class)).isEmpty();
  }

  @Replicated
  static class CtorBoard {
    @ReplicatedProperty int cells;
    final long[] marks;

    CtorBoard(int cells) {
      this.cells = cells;
      marks = new long[cells];
    }
  }

  @Test
  void aSizeThatNoHeapHoldsClosesOnlyTheClientThatSentIt() throws IOException {
    server.accept(CtorBoard.class);
    copy(Way.REPLICA, new CtorBoard(9));
    World witness = network.addClient();
    CtorBoard board = new CtorBoard(9);
    board.cells = Integer.MAX_VALUE;

    other.spawn(board);
    assertThrows(ReplicationException.class, network::settle);
    network.settle();

    assertThat(server.connections()).containsExactly(network.connectionTo(witness));
    assertThat(server.all(CtorBoard.class)).hasSize(1);
  }
}

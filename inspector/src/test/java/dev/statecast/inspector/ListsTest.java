package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.Visit.through;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Farm.Goat;
import dev.statecast.testkit.TestNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The tables of channels and connections: their rates, their order and their cut. */
class ListsTest {
  private static final int ROOMS = Listing.MAX_ROWS + 30;

  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final World server = network.server();
  private final Visit visit = new Visit(network, server);
  private final List<Goat> goats = new ArrayList<>();
  private final List<Connection> players = new ArrayList<>();

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void whatWasNotThereForTheLastSecondIsStillBeingMeasured() {
    addRooms(1);
    assertThat(connections("").get(0).sent()).isNull();
    assertThat(channels("").get(0).sent()).isNull();
    assertThat(channels(through(players.get(0))).get(0).sent()).isNull();

    visit.measure(this::write);
    server.channel("new");
    network.addClient();
    for (int tick = 0; tick < 5; tick++) {
      network.tick();
    }

    assertThat(connections("").stream().map(row -> row.sent() == null))
        .containsExactly(false, true);
    assertThat(channels("&search=new").get(0).sent()).isNull();
    assertThat(channels("&search=global").get(0).sent()).isEqualTo(0);
  }

  @Test
  void aListIsCutByItsOrderAndASearchFindsTheRest() {
    addRooms(ROOMS);
    visit.measure(this::write);
    visit.measure(this::write);
    int last = ROOMS - 1;

    assertThat(channels("")).hasSize(Listing.MAX_ROWS);
    assertThat(channels("").get(0).name()).isEqualTo("room " + last);
    assertThat(channels("").stream().map(row -> -row.sent()).toList()).isInOrder();
    assertThat(channels("&sort=sent").get(1).name()).isEqualTo("room 0");
    assertThat(channels("&sort=-name").get(0).name()).isEqualTo("room 99");
    assertThat(channels("&search=room 2").stream().map(ChannelTable.Row::name))
        .containsExactly("room 2");

    assertThat(connections("").get(0).who().name()).isEqualTo("Goat" + last);
    assertThat(connections("&sort=name").get(0).who().name()).isEqualTo("Goat0");
    int id = players.get(0).id();
    for (String printed : List.of("Goat0 " + id, "Connection " + id, "#" + id)) {
      assertThat(connections("&search=" + printed).stream().map(row -> row.who().id()))
          .containsExactly(id);
    }

    assertThat(visit.ask("view=actors&sort=-netId").actors().found().rows().get(0).name())
        .isEqualTo("Goat" + last);
  }

  @Test
  void aConnectionsMeanCountsTheSecondsInWhichItWasNotAmongTheBusiest() {
    addRooms(ROOMS);
    visit.ask("");
    long before = players.get(0).bytesSent();
    for (int second = 0; second < 4; second++) {
      visit.measure(this::write);
    }

    visit.play(() -> goats.get(0).diary += "z".repeat(10_000));

    long sent = players.get(0).bytesSent() - before;
    Second.Traffic first = visit.ask("").seconds().get(4).connections().rows().get(0);
    assertThat(first.who().name()).isEqualTo("Goat0");
    assertThat(first.mean()).isWithin(0.01).of(sent / 5.0);
  }

  @Test
  void aConnectionsChannelsAndAChannelsConnectionsShowOnlyTheirShare() {
    addRooms(2);
    Connection slow = players.get(1);
    Connection fast = players.get(0);
    server.channel("room 0").subscribe(slow, 500);
    network.settle();
    Runnable write = () -> goats.get(0).diary = other(goats.get(0).diary, 1000);
    visit.measure(write);
    visit.measure(write);

    long ofFast = channels("&search=room 0" + through(fast)).get(0).sent();
    long ofSlow = channels("&search=room 0" + through(slow)).get(0).sent();

    assertThat(ofFast).isWithin(200).of(10_100);
    assertThat(ofSlow).isWithin(40).of(2_020);
    assertThat(channels("&search=room 0").get(0).sent()).isEqualTo(ofFast + ofSlow);
    assertThat(connections(visit.in("room 0")).stream().map(ConnectionTable.Row::sent))
        .containsExactly(ofFast, ofSlow)
        .inOrder();
    long ofAll = channels(through(fast)).stream().mapToLong(ChannelTable.Row::sent).sum();
    assertThat(ofAll).isWithin(300).of(connections("&search=Goat0").get(0).sent());
  }

  @Test
  void anActorsRelationsCanBeListedWhole() {
    addRooms(3);
    server.channel("room 0").subscribe(players.get(1));
    server.channel("room 2").add(goats.get(0));
    Goat kid = new Goat();
    server.spawn(kid);
    server.setParent(kid, goats.get(1));
    int first = server.netId(goats.get(0));

    assertThat(connections("&actor=" + first)).hasSize(3);
    assertThat(connections("&actor=" + server.netId(kid))).hasSize(1);
    assertThat(channels("&actor=" + first).stream().map(ChannelTable.Row::name))
        .containsExactly("room 0", "room 2");
    assertThat(
            visit
                .ask("view=actors&parent=" + server.netId(goats.get(1)))
                .actors()
                .found()
                .rows()
                .stream()
                .map(row -> (int) row.netId()))
        .containsExactly(server.netId(kid));
  }

  /** Each has a player, and a goat that the player owns. */
  private void addRooms(int count) {
    List<World> clients = Stream.generate(network::addClient).limit(count).toList();
    network.settle();
    for (int i = 0; i < count; i++) {
      Goat goat = new Goat();
      goat.name = "Goat" + i;
      goats.add(goat);
      players.add(network.connectionTo(clients.get(i)));
      server.spawn(goat, server.channel("room " + i));
      server.setOwner(goat, players.get(i));
      server.channel("room " + i).subscribe(players.get(i));
    }
    network.settle();
  }

  /** Each room costs more than the one before. */
  private void write() {
    for (int i = 0; i < goats.size(); i++) {
      goats.get(i).diary = other(goats.get(i).diary, 10 + 5 * i);
    }
  }

  private static String other(String text, int length) {
    return String.valueOf((char) ('a' + (text.isEmpty() ? 0 : text.charAt(0) + 1) % 26))
        .repeat(length);
  }

  private List<ChannelTable.Row> channels(String more) {
    return visit.ask("view=channels" + more).channels().rows();
  }

  private List<ConnectionTable.Row> connections(String more) {
    return visit.ask("view=connections" + more).connections().rows();
  }
}

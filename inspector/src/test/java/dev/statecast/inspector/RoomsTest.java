package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.Visit.through;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Farm.Hen;
import dev.statecast.inspector.Sight.Reason;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.TestNetwork;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A world of two rooms, whose channels and grids have the same names. */
class RoomsTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Visit visit = new Visit(network, server);
  private final RoomKind<Hen> barns = RoomServer.of(server).define("barn", 4, Hen::new);
  private final Room<Hen> first = barns.create(Map.of());
  private final Room<Hen> second = barns.create(Map.of());
  private Connection player;

  @BeforeEach
  void join() {
    network.clients().forEach(RoomClient::of);
    network.settle();
    player = network.connectionTo(network.client(0));
    first.add(player);
    second.add(network.connectionTo(network.client(1)));
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void eachRoomsChannelsAreListedUntilItEnds() {
    first.channel("loft");
    second.channel("loft");
    visit.measure(() -> second.state().x++);

    assertThat(channels("").get(0)).isEqualTo("global of " + second);
    assertThat(channels("&search=" + first))
        .containsExactly("global of " + first, "loft of " + first);
    assertThat(channels(through(player)))
        .containsExactly("global", "global of " + first, "Actors that it owns");

    second.close("over");
    network.settle();
    assertThat(channels(""))
        .containsExactly(
            "global",
            "global of " + first,
            "loft of " + first,
            "global of the lists of rooms",
            "barn of the lists of rooms");
  }

  @Test
  void aSearchTakesNoCellsNumberForARoomsAndNoOtherCellForTheOneThatItNames() {
    first.grid("field", 10).place(first.spawn(new Hen()), 25, 15);
    first.grid("field", 10).place(first.spawn(new Hen()), 25, 115);
    second.grid("field", 10).place(second.spawn(new Hen()), 15, 25);
    server.channel("room/2");

    assertThat(channels("&search=" + second))
        .containsExactly("global of " + second, "field (1, 2) of " + second);
    assertThat(channels("&search=room 2"))
        .containsExactly("room/2", "global of " + second, "field (1, 2) of " + second);
    assertThat(channels("&search=field (2, 1)")).containsExactly("field (2, 1) of " + first);
  }

  @Test
  void anActorIsUnseenForItsRoomOrForThatRoomsGridOrFilter() {
    Hen hen = first.state();
    assertThat(why(hen)).isEmpty();
    assertThat(why(second.state()))
        .containsExactly(new Reason("room", "The connection is not in", second.toString()));

    Hen far = first.spawn(new Hen());
    first.grid("field", 10).place(far, 5, 5);
    server.grid("field", 10).view(player, 5, 5, 10);
    assertThat(why(far))
        .containsExactly(new Reason("grid", "The connection has no view of", "field of " + first));

    first.run(() -> player.setFilter(actor -> !hen.equals(actor)));
    assertThat(why(hen).get(0).kind()).isEqualTo("filter");
  }

  private List<String> channels(String more) {
    return visit.ask("view=channels" + more).channels().rows().stream()
        .map(ChannelTable.Row::name)
        .toList();
  }

  private List<Reason> why(Hen hen) {
    return visit
        .ask("view=actors&actor=" + server.netId(hen) + through(player))
        .actor()
        .row()
        .reasons();
  }
}

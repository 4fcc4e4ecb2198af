package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ClusterPlan;
import dev.statecast.World;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomException;
import dev.statecast.rooms.RoomInfo;
import dev.statecast.rooms.RoomServer;
import dev.statecast.rooms.tests.Casino.Guest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JoiningTest {
  final Casino casino = new Casino();

  @AfterEach
  void close() {
    casino.close();
  }

  @Test
  void roomsFillOneByOneAndNoSeatIsGivenTwice() {
    List<Guest> guests = Stream.generate(casino::guest).limit(5).toList();
    List<CompletableFuture<JoinedRoom>> joins =
        guests.stream().map(guest -> guest.rooms().joinOrCreate("table")).toList();

    assertThat(joins.stream().map(join -> casino.await(join).id()).toList())
        .containsExactly(1L, 1L, 2L, 2L, 3L)
        .inOrder();
    assertThat(casino.tables.playerCount()).isEqualTo(5);
    assertThat(casino.tables.roomCount()).isEqualTo(3);
    casino.network.assertConverged();
  }

  @Test
  void ofTwoWhoAskForTheLastSeatInOneTickOneIsRefused() {
    Room<Table> room = casino.room();
    casino.guestIn(room);
    Guest first = casino.guest();
    Guest second = casino.guest();
    var won = first.rooms().join(room.id());
    var lost = second.rooms().join(room.id());

    assertThat(casino.await(won).id()).isEqualTo(room.id());
    assertThat(casino.refusal(lost)).isEqualTo(Refusal.FULL);
    assertThat(room.add(second.onServer())).isFalse();
    assertThat(casino.rooms.refusals(Refusal.FULL)).isEqualTo(1);
  }

  @Test
  void aClientHasOneSeat() {
    Guest guest = casino.guest();
    var first = guest.rooms().joinOrCreate("table");
    var second = guest.rooms().joinOrCreate("table");

    assertThat(casino.refusal(second)).isEqualTo(Refusal.ALREADY_IN_ROOM);
    assertThat(casino.await(first)).isSameInstanceAs(guest.rooms().current());
    assertThat(casino.rooms.find(1).add(guest.onServer())).isTrue();
    assertThat(casino.tables.playerCount()).isEqualTo(1);
  }

  @Test
  void aRequestWaitsForTheConnectionAndItsFutureFindsTheRoomsActors() {
    casino.tables.onJoin((room, player) -> room.spawn(Chip.of(room), player));
    casino.tables.onCreate(room -> room.state().pot = 5);
    World world = casino.network.addClient();

    var seen =
        RoomClient.of(world)
            .joinOrCreate("table")
            .thenApply(room -> room.state(Table.class).pot + world.all(Chip.class).size());

    assertThat(casino.await(seen)).isEqualTo(6);
  }

  @Test
  void optionsMatchIfTheRoomHasAllOfThem() {
    casino.tables.create(Map.of("game", "poker", "stakes", "high"));
    Room<Table> low = casino.tables.create(Map.of("game", "poker", "stakes", "low"));

    JoinedRoom matched =
        casino.await(casino.guest().rooms().joinOrCreate("table", Map.of("stakes", "low")));
    JoinedRoom made =
        casino.await(casino.guest().rooms().joinOrCreate("table", Map.of("game", "dice")));

    assertThat(matched.id()).isEqualTo(low.id());
    assertThat(matched.options()).containsExactly("game", "poker", "stakes", "low");
    assertThat(casino.rooms.find(made.id()).options()).containsExactly("game", "dice");
  }

  @Test
  void aLockedRoomTakesOnlyThoseWhomTheServerSeats() {
    Room<Table> room = casino.room();
    room.setLocked(true);
    Guest guest = casino.guest();

    assertThat(casino.refusal(guest.rooms().join(room.id()))).isEqualTo(Refusal.LOCKED);
    assertThat(casino.await(guest.rooms().joinOrCreate("table")).id()).isNotEqualTo(room.id());
    assertThat(room.add(guest.onServer())).isTrue();
    room.setLocked(false);

    assertThat(casino.await(casino.guest().rooms().joinOrCreate("table")).id())
        .isEqualTo(room.id());
    assertThat(guest.rooms().current().id()).isEqualTo(room.id());
  }

  @Test
  void aPrivateRoomIsFoundByItsCodeAlone() {
    JoinedRoom room = casino.await(casino.guest().rooms().createPrivate("table", Map.of()));
    Guest friend = casino.guest();

    assertThat(room.code()).matches("[0-9A-Z]{5}-[0-9A-Z]{5}");
    assertThat(casino.await(friend.rooms().list("table"))).isEmpty();
    assertThat(casino.refusal(friend.rooms().join(room.id()))).isEqualTo(Refusal.NOT_FOUND);
    assertThat(casino.await(casino.guest().rooms().joinOrCreate("table")).id())
        .isNotEqualTo(room.id());
    assertThat(casino.await(friend.rooms().joinByCode(room.code())).id()).isEqualTo(room.id());
  }

  @Test
  void aCodeWorksAsPeopleTypeAndPasteIt() {
    Room<Table> room = casino.tables.createPrivate(Map.of());
    while (!room.code().contains("0") || !room.code().contains("1")) {
      room = casino.tables.createPrivate(Map.of());
    }
    room.setAutoDispose(false);
    String code = room.code();
    StringBuilder fullWidth = new StringBuilder();
    code.chars().forEach(c -> fullWidth.append((char) (c + 0xFEE0)));
    Guest guest = casino.guest();

    for (String typed :
        List.of(
            code.toLowerCase(Locale.ROOT),
            code.replace("-", ""),
            "\uFEFF \"" + code.replace("-", "\u00A0\u2013 ") + "\"\r\n",
            code.replace('0', 'o').replace('1', 'l'),
            code.replace('0', 'O').replace('1', 'I'),
            fullWidth.toString())) {
      assertWithMessage(typed)
          .that(casino.await(guest.rooms().joinByCode(typed)).id())
          .isEqualTo(room.id());
      casino.await(guest.rooms().leave());
    }
    assertThat(casino.refusal(guest.rooms().joinByCode(""))).isEqualTo(Refusal.NOT_FOUND);
    assertThat(casino.refusal(guest.rooms().joinByCode(code + "7"))).isEqualTo(Refusal.NOT_FOUND);
  }

  @Test
  void theGameMayTurnAClientAway() {
    Room<Table> picky = casino.room();
    casino.tables.onJoinRequest((room, client) -> room != picky && room.options().isEmpty());
    Guest guest = casino.guest();

    assertThat(casino.refusal(guest.rooms().join(picky.id()))).isEqualTo(Refusal.NOT_ALLOWED);
    assertThat(casino.refusal(guest.rooms().create("table", Map.of("a", "b"))))
        .isEqualTo(Refusal.NOT_ALLOWED);
    assertThat(casino.rooms.rooms()).containsExactly(picky);
    assertThat(casino.await(guest.rooms().joinOrCreate("table")).id()).isNotEqualTo(picky.id());
  }

  @Test
  void aRequestIsAnsweredWithTheRoomWhereTheGameHasPutTheClient() {
    casino
        .rooms
        .define("queue", 2, Table::new)
        .onJoin(
            (queue, player) -> {
              if (queue.isFull()) {
                queue.players().forEach(casino.room()::add);
              }
            });
    Guest first = casino.guest();
    Guest second = casino.guest();
    assertThat(casino.await(first.rooms().joinOrCreate("queue")).kind()).isEqualTo("queue");

    JoinedRoom joined = casino.await(second.rooms().joinOrCreate("queue"));

    assertThat(joined.kind()).isEqualTo("table");
    assertThat(first.rooms().current().id()).isEqualTo(joined.id());
    assertThat(casino.rooms.refusals(Refusal.NOT_ALLOWED)).isEqualTo(0);
  }

  @Test
  void aRequestIsAnsweredIfTheGameSeatsTheClientWhileItDecides() {
    casino.tables.onJoinRequest(Room::add);

    assertThat(casino.await(casino.guest().rooms().joinOrCreate("table")).id()).isEqualTo(1);
  }

  @Test
  void aRoomThatClosesAsItIsCreatedTellsItsCreatorWhy() {
    casino.tables.onCreate(room -> room.close("no such map\nat all"));

    RoomException failure = casino.failure(casino.guest().rooms().joinOrCreate("table"));

    assertThat(failure.reason()).isEqualTo(Refusal.ENDED);
    assertThat(failure).hasMessageThat().isEqualTo("no such map at all");
    assertThat(casino.log).containsExactly("create 1", "dispose 1").inOrder();
  }

  @Test
  void laterCallbacksDoNotRunForAPlayerOrARoomThatHasGone() {
    Guest banned = casino.guest();
    casino.tables.onJoin((room, player) -> room.remove(banned.onServer(), "banned"));
    casino.tables.onJoin((room, player) -> room.spawn(Chip.of(room), player));
    Room<Table> room = casino.room();
    casino.guestIn(room);
    assertThat(casino.refusal(banned.rooms().join(room.id()))).isEqualTo(Refusal.NOT_ALLOWED);
    assertThat(room.isOpen()).isTrue();

    casino.tables.onCreate(each -> each.close("bad options")).onCreate(each -> Casino.explode());
    casino.tables.onTick(each -> each.close("over")).onTick(each -> Casino.explode());
    assertThat(casino.refusal(banned.rooms().create("table", Map.of()))).isEqualTo(Refusal.ENDED);
    assertThat(casino.log).containsAtLeast("dispose 1", "dispose 2");
  }

  @Test
  void clientsJoinButDoNotCreateWhatIsTheServers() {
    casino.tables.createdByServer();
    Guest guest = casino.guest();

    assertThat(casino.refusal(guest.rooms().joinOrCreate("table"))).isEqualTo(Refusal.NOT_ALLOWED);
    Room<Table> room = casino.room();
    assertThat(casino.await(guest.rooms().joinOrCreate("table")).id()).isEqualTo(room.id());
  }

  @Test
  void unknownKindsAndRoomsAreNamedAsSuch() {
    Guest guest = casino.guest();

    assertThat(casino.refusal(guest.rooms().joinOrCreate("bar"))).isEqualTo(Refusal.UNKNOWN_KIND);
    assertThat(casino.refusal(guest.rooms().list("bar"))).isEqualTo(Refusal.UNKNOWN_KIND);
    assertThat(casino.refusal(guest.rooms().join(9))).isEqualTo(Refusal.NOT_FOUND);
  }

  @Test
  void aListFollowsItsRooms() {
    Room<Table> room = casino.tables.create(Map.of("game", "dice"));
    casino.rooms.define("bar", 9, Table::new).create(Map.of());
    Guest browser = casino.guest();
    List<Integer> updates = new ArrayList<>();
    browser.world().onUpdate(RoomInfo.class, info -> updates.add(info.players()));

    RoomInfo info = casino.await(browser.rooms().list("table")).get(0);
    casino.guestIn(room);
    room.setLocked(true);
    room.setCapacity(3);
    room.setOption("round", "2");
    Room<Table> later = casino.room();
    casino.network.settle();

    assertThat(browser.world().all(RoomInfo.class)).hasSize(2);
    assertThat(List.of(info.id(), info.kind(), info.players(), info.capacity(), info.isLocked()))
        .containsExactly(room.id(), "table", 1, 3, true)
        .inOrder();
    assertThat(info.options()).containsExactly("game", "dice", "round", "2");
    assertThat(updates).containsExactly(1, 1);

    room.close("");
    casino.network.settle();
    assertThat(browser.rooms().listed("table").stream().map(RoomInfo::id).toList())
        .containsExactly(later.id());

    browser.rooms().stopListing("table");
    casino.network.settle();
    assertThat(browser.rooms().listed("table")).isEmpty();
  }

  @Test
  void aListIsWholeWhenItsFutureCompletesEvenOnABudget() {
    IntStream.range(0, 100).forEach(i -> casino.room());
    Guest guest = casino.guest();
    guest.onServer().setBudget(2_000);

    assertThat(casino.await(guest.rooms().list("table")).size()).isEqualTo(100);
  }

  @Test
  void aFutureFailsIfTheConnectionClosesOrNoAnswerComes() {
    Guest cut = casino.guest();
    Guest ignored = casino.guest();
    casino.network.stall(casino.server);
    var lost = cut.rooms().joinOrCreate("table");
    var late = ignored.rooms().joinOrCreate("table");
    casino.network.cut(cut.world());

    assertThat(casino.refusal(lost)).isEqualTo(Refusal.DISCONNECTED);
    assertThat(casino.refusal(cut.rooms().join(1))).isEqualTo(Refusal.DISCONNECTED);
    casino.network.advance(Duration.ofSeconds(11));
    assertThat(casino.refusal(late)).isEqualTo(Refusal.TIMEOUT);

    var last = ignored.rooms().leave();
    ignored.world().close();
    assertThat(casino.refusal(last)).isEqualTo(Refusal.DISCONNECTED);
  }

  @Test
  void aJoinWaitsForAStateThatABudgetHoldsBack() {
    Room<Table> room = casino.room();
    room.state().note = "x".repeat(5_000);
    Guest guest = casino.guest();
    guest.onServer().setBudget(2_000);
    IntStream.range(0, 500).forEach(i -> room.spawn(Chip.of(room)));

    assertThat(casino.await(guest.rooms().join(room.id())).state(Table.class).note)
        .hasLength(5_000);
  }

  @Test
  void mistakesInSettingUpAreExplained() {
    assertThat(assertThrows(IllegalStateException.class, () -> RoomServer.of(casino.server)))
        .hasMessageThat()
        .contains("has a RoomServer already");
    assertThrows(IllegalArgumentException.class, () -> casino.rooms.define("table", 2, Table::new));
    assertThrows(IllegalArgumentException.class, () -> casino.rooms.define("none", 0, Table::new));
    assertThrows(IllegalArgumentException.class, () -> casino.rooms.define("", 1, Table::new));
    ClusterPlan plan = ClusterPlan.withSecret("sixteen letters!").withServer(1, "mem://one");
    assertThat(assertThrows(IllegalStateException.class, () -> casino.server.join(plan)))
        .hasMessageThat()
        .contains("cannot join a cluster");
  }
}

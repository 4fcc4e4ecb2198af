package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.rooms.tests.Casino.stateOf;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.NetworkConditions;
import dev.statecast.WorldOptions;
import dev.statecast.rooms.EndReason;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.LeaveReason;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomLimits;
import dev.statecast.rooms.tests.Casino.Guest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest {
  final Casino casino =
      new Casino(
          WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(20)), RoomLimits.defaults());

  @AfterEach
  void close() {
    casino.close();
  }

  @Test
  void aRoomEndsWithItsLastPlayer() {
    Guest first = casino.guest();
    Guest second = casino.guest();
    JoinedRoom joined = casino.await(first.rooms().joinOrCreate("table"));
    casino.await(second.rooms().join(joined.id()));
    Room<?> room = casino.rooms.find(joined.id());

    casino.await(first.rooms().leave());
    assertThat(joined.leaveReason()).isEqualTo(LeaveReason.LEFT);
    assertThat(first.world().all(Object.class)).isEmpty();
    assertThat(room.players()).containsExactly(second.onServer());

    second.world().close();
    casino.network.settle();
    assertThat(casino.log)
        .containsExactly("create 1", "join 1", "join 1", "leave 1", "leave 1", "dispose 1")
        .inOrder();
    assertThat(room.endReason()).isEqualTo(EndReason.EMPTY);
    assertThat(casino.tables.endedRooms(EndReason.EMPTY)).isEqualTo(1);
  }

  @Test
  void aRoomThatNobodyJoinsEndsAfterAMinuteUnlessItIsToStay() {
    Room<Table> unused = casino.room();
    Room<Table> town = casino.room();
    town.setAutoDispose(false);
    casino.await(casino.guestIn(town).rooms().leave());
    casino.play(2_900);
    assertThat(unused.isOpen()).isTrue();

    casino.play(200);

    assertThat(casino.rooms.rooms()).containsExactly(town);
  }

  @Test
  void itsActorsChannelsAndGridsGoWithIt() {
    Room<Table> room = casino.room();
    Guest guest = casino.guestIn(room);
    Channel team = room.channel("team");
    Grid map = room.grid("map", 10);
    List<Chip> chips = Stream.generate(() -> room.spawn(Chip.of(room))).limit(4).toList();
    casino.server.move(chips.get(0), team);
    team.subscribe(guest.onServer());
    map.place(chips.get(1), 5, 5);
    map.view(guest.onServer(), 0, 0, 20);
    room.run(() -> casino.server.global().remove(chips.get(2)));
    Chip inlay = new Chip();
    chips.get(3).inlay = inlay;
    casino.network.settle();
    assertThat(guest.world().all(Chip.class)).hasSize(4);

    room.close("time is up");
    casino.network.settle();

    for (Object actor :
        List.of(room.state(), inlay, chips.get(0), chips.get(1), chips.get(2), chips.get(3))) {
      assertThat(casino.server.netId(actor)).isEqualTo(0);
    }
    assertThat(team.isClosed()).isTrue();
    assertThrows(IllegalStateException.class, () -> map.view(guest.onServer(), 0, 0, 20));
    assertThrows(IllegalStateException.class, () -> room.spawn(new Chip()));
    assertThrows(IllegalStateException.class, () -> room.channel("team"));
    assertThat(guest.world().all(Object.class)).isEmpty();
    assertThat(guest.onServer().state()).isEqualTo(Connection.State.OPEN);
  }

  @Test
  void thePlayersGetItsLastStateAndEventsAndTheReason() {
    Room<Table> room = casino.room();
    Guest guest = casino.guestIn(room);
    room.run(() -> casino.server.global().subscribe(guest.onServer(), 5_000));
    casino.tables.onLeave((same, player) -> casino.server.send(player, new Shout("bye")));
    List<String> left = new ArrayList<>();
    guest
        .rooms()
        .onLeave(
            joined ->
                left.add(
                    joined.leaveReason()
                        + " "
                        + joined.leaveMessage()
                        + " "
                        + joined.state(Table.class).pot));
    casino.network.settle();

    room.state().pot = 99;
    room.send(new Shout("you win"));
    room.close("time is up");
    casino.network.settle();

    assertThat(left).containsExactly("ROOM_CLOSED time is up 99");
    assertThat(guest.heard()).containsExactly("you win", "bye").inOrder();
    assertThat(guest.rooms().current()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lossy", "full", "cut", "over its budget"})
  void theLastStateReachesAPlayerWhoseLinkIs(String trouble) {
    casino.network.setDatagrams(trouble.equals("lossy"));
    Room<Table> room = casino.room();
    Guest guest = casino.guestIn(room);
    JoinedRoom joined = guest.rooms().current();
    switch (trouble) {
      case "lossy" -> casino.network.setConditions(NetworkConditions.perfect().withLoss(0.9));
      case "full" -> casino.network.stall(guest.world());
      case "cut" -> casino.network.cut(guest.world());
      default -> guest.onServer().setBudget(1000);
    }
    casino.network.failDialling(guest.world(), Duration.ofSeconds(2));
    if (!trouble.equals("lossy")) {
      room.send(new Shout("x".repeat(trouble.equals("full") ? 300_000 : 2000)));
    }
    casino.play(3);

    room.state().pot = 99;
    room.close("time is up");
    casino.play(3);
    assertThat(casino.log).contains("dispose 1");
    casino.network.resume(guest.world());
    casino.play(400);

    assertThat(joined.leaveReason()).isEqualTo(LeaveReason.ROOM_CLOSED);
    assertThat(joined.state(Table.class).pot).isEqualTo(99);
  }

  @Test
  void aLeaversActorsAreThereInOnLeaveAndThenGoUnlessKept() {
    List<Integer> owned = new ArrayList<>();
    Room<Table> room = casino.room();
    room.setCapacity(3);
    casino.tables.onJoin((same, player) -> room.spawn(Chip.of(room), player));
    casino.tables.onLeave(
        (same, player) -> {
          owned.add(player.ownedActors().size());
          player.setKeepsActors(owned.size() == 2);
        });
    casino.guestIn(room);
    Guest first = casino.guestIn(room);
    Guest second = casino.guestIn(room);
    Chip outside = new Chip();
    casino.server.spawn(outside);
    casino.server.setOwner(outside, second.onServer());

    room.remove(first.onServer(), "cheating");
    assertThat(room.all(Chip.class)).hasSize(2);
    JoinedRoom joined = first.rooms().current();
    second.world().close();
    casino.network.settle();

    assertThat(owned).containsExactly(1, 2).inOrder();
    assertThat(room.all(Chip.class)).hasSize(2);
    assertThat(casino.server.netId(outside)).isEqualTo(0);
    assertThat(joined.leaveReason()).isEqualTo(LeaveReason.REMOVED);
    assertThat(joined.leaveMessage()).isEqualTo("cheating");
  }

  @Test
  void aSeatIsKeptWhileItsConnectionResumes() {
    Room<Table> room = casino.room();
    casino.guestIn(room);
    Guest away = casino.guestIn(room);
    Guest hopeful = casino.guest();
    JoinedRoom joined = away.rooms().current();
    casino.network.failDialling(away.world(), Duration.ofSeconds(5));
    casino.network.cut(away.world());
    casino.play(5);
    room.state().pot = 3;
    var refused = hopeful.rooms().join(room.id());
    casino.play(5);
    assertThat(away.onServer().isSuspended()).isTrue();

    assertThat(casino.refusal(refused)).isEqualTo(Refusal.FULL);
    assertThat(away.onServer().isSuspended()).isFalse();
    assertThat(away.rooms().current()).isSameInstanceAs(joined);
    assertThat(joined.state(Table.class).pot).isEqualTo(3);
    assertThat(casino.log).doesNotContain("leave 1");
  }

  @Test
  void afterTheGraceTheSeatIsFreeAndTheSuccessorCanJoin() {
    Room<Table> room = casino.room();
    casino.guestIn(room);
    Guest away = casino.guestIn(room);
    JoinedRoom joined = away.rooms().current();
    List<CompletableFuture<JoinedRoom>> again = new ArrayList<>();
    casino.network.failDialling(away.world(), Duration.ofSeconds(24));
    away.rooms().onLeave(left -> again.add(away.rooms().join(left.id())));
    casino.network.cut(away.world());
    casino.play(1_100);

    assertThat(room.players()).hasSize(1);
    assertThat(joined.leaveReason()).isEqualTo(LeaveReason.DISCONNECTED);
    casino.play(200);
    assertThat(casino.await(again.get(0)).id()).isEqualTo(room.id());
  }

  @Test
  void aCallbackMayMoveThePlayerOn() {
    Room<Table> hall = casino.rooms.<Table>define("hall", 9, Table::new).create(Map.of());
    hall.state().pot = 42;
    casino.tables.onJoin((room, player) -> room.spawn(Chip.of(room), player));
    casino.tables.onLeave((room, player) -> hall.add(player));
    Room<Table> room = casino.room();
    Guest guest = casino.guestIn(room);
    List<String> seen = new ArrayList<>();
    guest.rooms().onLeave(left -> seen.add("left " + left.leaveReason()));
    guest
        .rooms()
        .onJoin(joined -> seen.add(joined.kind() + " " + guest.world().all(Object.class).size()));

    room.close("");
    casino.network.settle();

    assertThat(seen).containsExactly("left ROOM_CLOSED", "hall 1").inOrder();
    assertThat(stateOf(guest).pot).isEqualTo(42);
    assertThat(casino.log).containsExactly("create 2", "join 2", "leave 2", "dispose 2").inOrder();
    assertThat(casino.tables.playerCount()).isEqualTo(0);
  }

  @Test
  void aSavedRoomComesBackWithOneState() {
    Room<Table> room = casino.room();
    room.state().favourite = room.spawn(Chip.of(room));
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    room.run(() -> assertDoesNotThrow(() -> casino.server.saveAll(save)));
    Supplier<Table> loader =
        () -> {
          assertDoesNotThrow(
              () -> casino.server.load(new ByteArrayInputStream(save.toByteArray())));
          return casino.server.all(Table.class).get(0);
        };

    Room<Table> again = casino.rooms.define("saved", 2, loader).create(Map.of());

    assertThat(again.all(Object.class)).containsExactly(again.state(), again.state().favourite);
    assertThat(stateOf(casino.guestIn(again)).favourite.room).isEqualTo(room.id());
    assertThrows(
        IllegalArgumentException.class,
        () -> casino.rooms.define("shared", 2, room::state).create(Map.of()));
  }

  @Test
  void despawningTheStateClosesTheRoom() {
    Room<Table> room = casino.room();
    Guest guest = casino.guestIn(room);

    casino.server.despawn(room.state());
    casino.network.settle();

    assertThat(room.endReason()).isEqualTo(EndReason.CLOSED);
    assertThat(guest.rooms().current()).isNull();
  }

  @Test
  void closingTheWorldEndsEveryRoomWithItsCallbacks() {
    Guest guest = casino.guestIn(casino.room());
    JoinedRoom joined = guest.rooms().current();
    casino.tables.onLeave((room, player) -> casino.server.send(player, new Shout("saved")));

    casino.server.close();
    casino.play(2);

    assertThat(casino.log).containsExactly("create 1", "join 1", "leave 1", "dispose 1").inOrder();
    assertThat(guest.heard()).containsExactly("saved");
    assertThat(joined.leaveMessage()).isEqualTo("the server has closed");
  }

  @Test
  void aRoomThatIsCreatedAsTheWorldClosesNeverOpens() {
    casino.room();
    List<Room<Table>> successors = new ArrayList<>();
    casino.tables.onDispose(room -> successors.add(casino.room()));

    casino.server.close();

    assertThat(casino.log).containsExactly("create 1", "dispose 1");
    assertThat(successors.get(0).endReason()).isEqualTo(EndReason.CLOSED);
  }

  @Test
  void theLastStateArrivesIfTheWorldClosesAtOnce() {
    Room<Table> room = casino.room();
    JoinedRoom joined = casino.guestIn(room).rooms().current();

    room.state().pot = 99;
    room.close("time is up");
    casino.server.close();
    casino.play(2);

    assertThat(joined.leaveMessage()).isEqualTo("time is up");
    assertThat(joined.state(Table.class).pot).isEqualTo(99);
  }

  @Test
  void nothingKeepsARoomThatHasEnded() {
    Guest guest = casino.guest();
    casino.await(guest.rooms().list("table"));
    List<WeakReference<Object>> parts = new ArrayList<>();
    casino.tables.onJoin(
        (room, player) -> {
          Chip chip = room.spawn(Chip.of(room), player);
          room.state().favourite = chip;
          room.grid("map", 10).place(chip, 0, 0);
          room.grid("map", 10).view(player, 0, 0, 10);
          room.channel("team").subscribe(player);
          player.setFilter(actor -> room.isOpen());
          Stream.of(room, room.state(), chip, room.grid("map", 10), room.channel("team"))
              .forEach(part -> parts.add(new WeakReference<>(part)));
        });
    casino.await(guest.rooms().joinOrCreate("table"));
    casino.await(guest.rooms().leave());
    casino.play(2);

    for (int i = 0; i < 20 && parts.stream().anyMatch(part -> part.get() != null); i++) {
      System.gc();
    }

    assertThat(parts.stream().map(WeakReference::get).toList())
        .containsExactly(null, null, null, null, null);
  }
}

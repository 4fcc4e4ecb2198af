package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.WorldSchema;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.SchemaSources;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code @statecast/client/rooms} against a {@link RoomServer}. */
class NodeRoomsTest {
  private static final String TABLE =
      """
      package casino;
      import dev.statecast.annotations.*;
      @Replicated @Schema(include = dev.statecast.rooms.RoomsSchema.class)
      public class Table {
        @ReplicatedProperty int pot = 5;
        @Rpc(value = To.AUTHORITY, anyone = true) int bet(int chips) { return pot += chips; }
      }
      """;

  @TempDir static Path generated;
  private static WorldSchema schema;
  private static Class<?> tableClass;

  @AutoClose private final NodeGame game = new NodeGame(schema);
  private final RoomKind<Object> tables =
      RoomServer.of(game.server()).define("table", 2, NodeRoomsTest::newTable);

  @BeforeAll
  static void compile() throws ClassNotFoundException {
    NodePackage.require();
    SchemaSources sources = SchemaSources.of("casino.Table", TABLE);
    schema = sources.withOptions("-Astatecast.typescript=" + generated).compile().schema();
    tableClass = schema.getClass().getClassLoader().loadClass("casino.Table");
  }

  @Test
  void oneCreatesARoomThatAnotherListsJoinsAndLeaves() {
    SteppedClient host = guest();
    SteppedClient guest = guest();
    assertThat(game.play(host, "seat(rooms.create('table', { game: 'poker' }))"))
        .containsExactly("joined 5", "table Map(1) { 'game' => 'poker' } null")
        .inOrder();
    Room<Object> room = tables.rooms().get(0);

    assertThat(
            game.play(
                guest,
                "outcome(rooms.list('table').then(([it]) => `${it.id} ${it.players}/${it.capacity}`))"))
        .containsExactly(room.id() + " 1/2");
    assertThat(game.play(guest, "rooms.join(rooms.listed('table')[0].id)"))
        .containsExactly("joined 5");
    assertThat(guest.eval("rooms.listed('table')[0].players")).isEqualTo("2");
    assertThat(game.play(guest, "outcome(TableRpc.bet(world, rooms.current().state(Table), 3))"))
        .containsExactly("8");
    assertThat(host.eval("rooms.current().state(Table).pot")).isEqualTo("8");

    assertThat(game.play(guest, "rooms.stopListing('table'); outcome(rooms.leave())"))
        .containsExactly("left LEFT  0", "undefined")
        .inOrder();
    assertThat(guest.eval("[rooms.current(), world.all(Object)]")).isEqualTo("[ null, [] ]");
    assertThat(room.players()).containsExactly(game.connectionTo(host));
  }

  @Test
  void aPrivateRoomIsJoinedOnlyByItsCodeHoweverThatIsTyped() {
    SteppedClient host = guest();
    SteppedClient guest = guest();
    List<String> notes = game.play(host, "seat(rooms.createPrivate('table'))");
    Room<Object> room = tables.rooms().get(0);
    assertThat(notes).contains("table Map(0) {} " + room.code());

    assertThat(game.play(guest, "outcome(rooms.list('table'))")).containsExactly("[]");
    assertThat(game.play(guest, "seat(rooms.join(" + room.id() + "n))"))
        .containsExactly("NOT_FOUND");
    String typed = room.code().toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o');
    assertThat(game.play(guest, "rooms.joinByCode(' " + typed + "')")).containsExactly("joined 5");
    assertThat(room.players()).hasSize(2);
  }

  @Test
  void aRefusalHasItsReason() {
    SteppedClient guest = guest();
    Room<Object> room = tables.create(Map.of());
    String join = "seat(rooms.join(" + room.id() + "n))";

    assertThat(game.play(guest, "seat(rooms.create('bingo'))")).containsExactly("UNKNOWN_KIND");
    assertThat(game.play(guest, "seat(rooms.joinByCode('nonsense'))")).containsExactly("NOT_FOUND");
    room.setLocked(true);
    assertThat(game.play(guest, join)).containsExactly("LOCKED");
    room.setLocked(false);
    room.setCapacity(1);
    assertThat(game.play(guest(), "rooms.joinOrCreate('table')")).containsExactly("joined 5");
    assertThat(game.play(guest, join)).containsExactly("FULL");
    game.play(guest, "rooms.joinOrCreate('table')");
    assertThat(game.play(guest, "seat(rooms.create('table'))")).containsExactly("ALREADY_IN_ROOM");
    tables.createdByServer();
    assertThat(game.play(guest, "rooms.leave(); seat(rooms.create('table'))"))
        .contains("NOT_ALLOWED");
  }

  @Test
  void theServerSeatsMovesAndPutsOutAPlayer() {
    SteppedClient guest = guest();
    var player = game.connectionTo(guest);
    Room<Object> first = tables.create(Map.of());
    Room<Object> second = tables.create(Map.of());
    guest.run("rooms.onJoin((room) => outcome(TableRpc.bet(world, room.state(Table), 1)))");

    first.add(player);
    assertThat(game.play(guest, "")).containsExactly("joined 5", "6").inOrder();
    first.remove(player, "cheating");
    second.add(player);
    assertThat(game.play(guest, ""))
        .containsExactly("left REMOVED cheating 1", "joined 5", "6")
        .inOrder();
    second.close("last orders");
    assertThat(game.play(guest, "")).containsExactly("left ROOM_CLOSED last orders 0");

    game.play(guest, "rooms.create('table')");
    player.close("closing time");
    assertThat(game.play(guest, ""))
        .containsExactly("left DISCONNECTED the connection closed: closing time 0");
  }

  private SteppedClient guest() {
    SteppedClient client = game.join(generated);
    client.run(
        """
        rooms = RoomClient.of(world);
        rooms.onJoin((room) => note("joined", room.state(Table).pot));
        rooms.onLeave((room) =>
          note("left", room.leaveReason(), room.leaveMessage(), world.all(Table).length));
        seat = (promise) => promise.then(
          (room) => note(room.kind(), room.options(), room.code()),
          (error) => note(error.reason));
        """);
    return client;
  }

  private static Object newTable() {
    try {
      return tableClass.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}

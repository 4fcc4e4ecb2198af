package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.rooms.tests.Casino.explode;
import static dev.statecast.rooms.tests.Casino.stateOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.rooms.EndReason;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.LeaveReason;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomInfo;
import dev.statecast.rooms.tests.Casino.Guest;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whatever code of the room {@code doomed} throws, the room {@code other} plays on. */
class FailureTest {
  final Casino casino = new Casino();

  @AfterEach
  void close() {
    casino.close();
  }

  @Replicated(netId = 1)
  static class Singleton {}

  @Replicated
  static class Dust {}

  final World server = casino.server;
  final Room<Table> doomed = casino.room();
  final Room<Table> other = casino.room();
  final Guest victim = casino.guestIn(doomed);
  final Guest bystander = casino.guestIn(other);
  final JoinedRoom joined = victim.rooms().current();

  @Test
  void inOnTick() {
    casino.tables.onTick(this::explodeIfDoomed);

    assertThat(assertOnlyItFails()).startsWith("in room 1 (table), onTick failed");
  }

  @Test
  void inOnJoin() {
    Guest second = casino.guest();
    casino.tables.onJoin((room, player) -> explodeIfDoomed(room));
    var join = second.rooms().join(doomed.id());

    assertOnlyItFails();
    assertThat(casino.refusal(join)).isEqualTo(Refusal.ENDED);
    assertThat(second.world().all(Object.class)).isEmpty();
  }

  @Test
  void inOnJoinRequest() {
    Guest second = casino.guest();
    casino.tables.onJoinRequest(
        (room, player) -> {
          explodeIfDoomed(room);
          return true;
        });
    var join = second.rooms().joinOrCreate("table");

    assertOnlyItFails();
    assertThat(casino.await(join).id()).isEqualTo(other.id());
  }

  @Test
  void inOnLeave() {
    Guest second = casino.guestIn(doomed);
    casino.tables.onLeave(
        (room, player) -> {
          if (player.equals(second.onServer())) {
            explode();
          }
        });
    var leave = second.rooms().leave();

    assertOnlyItFails();
    assertThat(casino.await(leave)).isNotNull();
  }

  @Test
  void inAnRpcWhoseCallerIsClosedToo() {
    Guest caller = casino.guestIn(doomed);
    doomed.state().action = Casino::explode;
    TableRpc.act(caller.world(), stateOf(caller));
    TableRpc.act(victim.world(), stateOf(victim));
    casino.network.stall(server);
    casino.play(1);
    casino.network.resume(server);

    // The server reads the older connection first, and then runs no more of the room's code.
    casino.error();

    assertThat(doomed.endReason()).isEqualTo(EndReason.FAILED);
    assertThat(victim.onServer().state()).isEqualTo(Connection.State.CLOSED);
    assertThat(caller.onServer().state()).isEqualTo(Connection.State.OPEN);
    assertThat(caller.rooms().current()).isNull();
    assertThat(casino.rooms.rooms()).containsExactly(other);
  }

  @Test
  void inAnEventsHandler() {
    Guest sender = casino.guestIn(doomed);
    casino.tables.on(Shout.class, (room, player, shout) -> explode());
    sender.world().sendToServer(new Shout("boo"));

    assertOnlyItFails();
    assertThat(sender.onServer().state()).isEqualTo(Connection.State.CLOSED);
  }

  @Test
  void inAFilter() {
    Iterator<Boolean> once = List.of(true).iterator();
    doomed.run(() -> victim.onServer().setFilter(actor -> !doomed.isOpen() || once.next()));

    assertThat(assertOnlyItFails()).contains("filter");
  }

  @Test
  void inAValueThatCannotBeSentEvenIfAnotherRoomsCodeCausesTheDiff() {
    Guest kicked = casino.guestIn(other);
    doomed.state().note = "x".repeat(2 << 20);
    other.run(() -> kicked.onServer().close("bye"));

    assertOnlyItFails();
  }

  @Test
  void inAnRpcThatTheMainLoopCalls() {
    doomed.state().action = Casino::explode;

    assertThrows(ReplicationException.class, () -> TableRpc.act(server, doomed.state()));

    assertThat(casino.rooms.rooms()).containsExactly(other);
  }

  @Test
  void inAddingACallbackThatWouldOutliveIt() {
    doomed.run(() -> server.on(Shout.class, (from, shout) -> {}));

    assertThat(assertOnlyItFails()).contains("holds for the whole world");
  }

  @Test
  void inReplacingTheWorldsAuthenticator() {
    doomed.run(() -> server.authenticate((connection, token) -> null));

    assertThat(assertOnlyItFails()).contains("holds for the whole world");
  }

  @Test
  void inReplacingAFactory() {
    doomed.run(() -> server.factory(Chip.class, Chip::new));

    assertThat(assertOnlyItFails()).contains("holds for the whole world");
  }

  @Test
  void inSpawningAClassWithOneInstance() {
    doomed.run(() -> server.spawn(new Singleton()));

    assertThat(assertOnlyItFails()).contains("fixed NetId");
  }

  @Test
  void inUsingUpTheNetIdsBeforeANewRoomIsListed() {
    Room<Table> fresh = casino.room();
    doomed.run(
        () -> {
          Channel unseen = doomed.channel("unseen");
          while (true) {
            server.spawn(new Dust(), unseen);
          }
        });

    casino.error();
    casino.await(bystander.rooms().list("table"));

    assertThat(bystander.rooms().listed("table").stream().map(RoomInfo::id).toList())
        .containsExactly(other.id(), fresh.id());
  }

  @Test
  void aFailingOnDisposeStillLeavesNothing() {
    casino.tables.onDispose(this::explodeIfDoomed);
    doomed.close("");

    casino.error();

    assertThat(server.netId(doomed.state())).isEqualTo(0);
    assertThat(casino.rooms.rooms()).containsExactly(other);
  }

  @Test
  void aRoomThatCannotBeMadeIsRefusedAndItsCreatorStays() {
    casino.rooms.define("broken", 2, () -> "no actor");
    casino.rooms.define("faulty", 2, Table::new).onCreate(room -> explode());
    Guest guest = casino.guest();

    for (String kind : List.of("broken", "faulty")) {
      var join = guest.rooms().joinOrCreate(kind);
      assertThat(casino.error()).contains(kind);
      assertThat(casino.refusal(join)).isEqualTo(Refusal.ENDED);
      assertThat(casino.failure(join)).hasMessageThat().doesNotContain("secret");
    }
    assertThat(casino.rooms.rooms()).containsExactly(doomed, other);
  }

  private void explodeIfDoomed(Room<Table> room) {
    if (room == doomed) {
      explode();
    }
  }

  /** Returns the error's message. */
  private String assertOnlyItFails() {
    String message = casino.error();
    other.state().pot = 8;
    casino.network.settle();

    assertThat(doomed.endReason()).isEqualTo(EndReason.FAILED);
    assertThat(joined.leaveReason()).isEqualTo(LeaveReason.ROOM_FAILED);
    assertThat(joined.leaveMessage()).doesNotContain("secret");
    assertThat(victim.onServer().state()).isEqualTo(Connection.State.OPEN);
    assertThat(casino.log).contains("dispose 1");
    assertThat(casino.rooms.rooms()).containsExactly(other);
    assertThat(stateOf(bystander).pot).isEqualTo(8);
    return message;
  }
}

package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.rooms.tests.Casino.stateOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.tests.Casino.Guest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two rooms with a player each, and a client that is in neither. */
class IsolationTest {
  final Casino casino = new Casino();

  @AfterEach
  void close() {
    casino.close();
  }

  @Replicated
  static final class Card {
    @ReplicatedProperty int rank;
    @ReplicatedProperty Set<Card> beats = new HashSet<>();

    @Override
    public boolean equals(Object other) {
      return other instanceof Card card && card.rank == rank;
    }

    @Override
    public int hashCode() {
      return rank;
    }
  }

  final World server = casino.server;
  final Room<Table> red = casino.room();
  final Room<Table> blue = casino.room();
  final Guest rita = casino.guestIn(red);
  final Guest bob = casino.guestIn(blue);
  final Guest idler = casino.guest();

  @Test
  void toAnRpcTheWorldIsItsRoom() {
    Chip theirs = blue.spawn(Chip.of(blue));
    Chip outside = new Chip();
    server.spawn(outside);
    List<Object> seen = new ArrayList<>();
    red.state().action =
        () -> {
          server.spawn(Chip.of(red));
          server.sendToAll(new Shout("all"));
          server.send(server.global(), new Shout("global"));
          seen.add(server.all(Chip.class).size());
          seen.add(server.connections());
          seen.add(server.find(server.netId(theirs), Chip.class));
          seen.add(server.find(server.netId(outside), Chip.class));
          seen.add(casino.rooms.current());
        };

    TableRpc.act(rita.world(), stateOf(rita));
    casino.network.settle();

    assertThat(seen).containsExactly(1, List.of(rita.onServer()), null, outside, red).inOrder();
    assertThat(rita.heard()).containsExactly("all", "global").inOrder();
    assertThat(bob.heard()).isEmpty();
    assertThat(idler.heard()).isEmpty();
    assertThat(roomsSeenBy(rita)).containsExactly(0L, red.id());
    assertThat(roomsSeenBy(bob)).containsExactly(0L, blue.id());
    assertThat(roomsSeenBy(idler)).containsExactly(0L);
    assertThat(server.all(Object.class)).containsExactly(outside);
    casino.network.assertConverged();
  }

  @Test
  void channelsAndGridsOfOneNameAreEachRoomsOwn() {
    for (Room<Table> room : List.of(red, blue)) {
      room.run(
          () -> {
            Chip placed = Chip.of(room);
            server.spawn(placed);
            server.grid("map", 10).place(placed, 0, 0);
            server.spawn(Chip.of(room), server.channel("team"));
            server.channel("team").subscribe(room.players().get(0));
            server.grid("map", 10).view(room.players().get(0), 0, 0, 10);
          });
    }
    casino.network.settle();

    assertThat(roomsSeenBy(rita)).containsExactly(red.id(), red.id());
    assertThat(roomsSeenBy(bob)).containsExactly(blue.id(), blue.id());
    assertThat(server.findChannel("team")).isNull();

    blue.add(rita.onServer());
    casino.network.settle();
    assertThat(roomsSeenBy(rita)).isEmpty();
  }

  @Test
  void theServerCannotShowOrGiveOneRoomsPartsToAnother() {
    Chip chip = red.spawn(Chip.of(red));
    Connection stranger = bob.onServer();

    for (Runnable mistake :
        List.<Runnable>of(
            () -> red.channel("team").subscribe(stranger),
            () -> red.channel("team").setOwner(stranger),
            () -> red.grid("map", 10).view(stranger, 0, 0, 10),
            () -> server.setOwner(chip, stranger),
            () -> server.handOver(chip, stranger),
            () -> red.spawn(new Chip(), stranger),
            () -> blue.channel("team").add(chip),
            () -> blue.grid("map", 10).place(chip, 0, 0),
            () -> server.move(chip, server.global()))) {
      assertThat(assertThrows(IllegalArgumentException.class, mistake::run))
          .hasMessageThat()
          .contains("room 1 (table)");
    }
    casino.network.settle();
    assertThat(roomsSeenBy(rita)).containsExactly(red.id());
    assertThat(roomsSeenBy(bob)).isEmpty();
  }

  @Test
  void aSubscriptionThatHasEndedWithTheSeatCannotBeRenewed() {
    Channel team = red.channel("team");
    server.spawn(Chip.of(red), team);
    team.subscribe(rita.onServer());
    red.add(idler.onServer());
    blue.add(rita.onServer());

    assertThrows(IllegalArgumentException.class, () -> team.subscribe(rita.onServer()));

    casino.network.settle();
    assertThat(roomsSeenBy(rita)).isEmpty();
  }

  @Test
  void aParentCannotTakeAnActorOutOfItsRoom() {
    Chip chip = red.spawn(Chip.of(red));
    Chip outside = new Chip();
    server.spawn(outside);

    assertThrows(IllegalArgumentException.class, () -> server.setParent(chip, blue.state()));
    assertThrows(IllegalArgumentException.class, () -> server.setParent(chip, outside));
    assertThrows(IllegalArgumentException.class, () -> server.setParent(outside, chip));
    blue.spawn(Chip.of(blue)).inlay = chip;

    assertThat(casino.error()).contains("is in room 1 (table)");
    assertThat(red.all(Chip.class)).containsExactly(chip);
    assertThat(casino.rooms.rooms()).containsExactly(red);
  }

  @Test
  void aComponentThatOneRoomLetsGoStartsAnewInAnother() {
    Chip older = blue.spawn(Chip.of(blue));
    Chip giver = red.spawn(Chip.of(red));
    Chip gift = new Chip();
    giver.inlay = gift;
    casino.network.settle();

    giver.inlay = null;
    older.inlay = gift;
    casino.network.settle();
    assertThat(roomsSeenBy(rita)).containsExactly(red.id());
    assertThat(roomsSeenBy(bob)).containsExactly(blue.id(), 0L);

    server.despawn(older);
    red.spawn(older);
    casino.network.settle();
    assertThat(red.all(Chip.class)).containsExactly(giver, older, gift);
    assertThat(roomsSeenBy(bob)).isEmpty();
  }

  @Test
  void aClientCanAskOnlyForItsOwnRoomsChannels() {
    server.onSubscriptionRequest((client, channel) -> true);
    server.spawn(Chip.of(red), red.channel("vault"));

    assertThat(casino.await(toServer(bob).requestSubscription("vault", 0))).isFalse();
    assertThat(casino.await(toServer(idler).requestSubscription("vault", 0))).isFalse();
    assertThat(casino.await(toServer(rita).requestSubscription("vault", 0))).isTrue();
    assertThat(roomsSeenBy(rita)).containsExactly(red.id());
  }

  @Test
  void callsThatAreOnTheirWayCannotReachOrNameTheOldRoomsActors() {
    red.setAutoDispose(false);
    red.spawn(Chip.of(red));
    blue.add(rita.onServer());
    red.add(bob.onServer());
    Table outside = new Table();
    server.spawn(outside);
    casino.network.settle();
    Chip stale = bob.world().all(Chip.class).get(0);

    TableRpc.point(bob.world(), stateOf(bob), stale);
    TableRpc.point(bob.world(), bob.world().find(server.netId(outside), Table.class), stale);
    blue.add(bob.onServer());
    casino.network.stall(bob.world());
    casino.network.settle();

    assertThat(red.state().named).isEmpty();
    assertThat(outside.named).containsExactly((Object) null);
  }

  @Test
  void oneRoomsCodeReachesNoOtherRoomsPlayerOrActor() {
    blue.state().action = () -> blue.state().pot = 1;
    red.run(
        () -> {
          server.send(bob.onServer(), new Shout("psst"));
          server.send(idler.onServer(), new Shout("come in"));
          TableRpc.act(server, blue.state());
          TableRpc.ring(server, blue.state());
          casino.rooms.outside(() -> server.sendToAll(new Shout("jackpot")));
        });
    casino.network.settle();

    assertThat(bob.heard()).containsExactly("jackpot");
    assertThat(idler.heard()).containsExactly("come in", "jackpot").inOrder();
    assertThat(stateOf(bob).pot).isEqualTo(0);
    assertThat(server.droppedCalls()).isEqualTo(3);
  }

  @Test
  void anEventGoesToItsSendersRoomAndNotToTheNextOne() {
    casino.tables.on(Shout.class, (room, player, shout) -> room.send(shout));
    rita.world().onSpawn(Table.class, table -> rita.world().sendToServer(new Shout("hello blue")));
    rita.world().sendToServer(new Shout("to red"));
    idler.world().sendToServer(new Shout("to nobody"));
    casino.network.settle();

    rita.world().sendToServer(new Shout("red's secret"));
    blue.add(rita.onServer());
    casino.network.settle();

    assertThat(rita.heard()).containsExactly("to red", "hello blue").inOrder();
    assertThat(bob.heard()).containsExactly("hello blue");
    assertThat(idler.onServer().droppedCalls()).isEqualTo(1);
  }

  @Test
  void norIfTheSenderLosesTwoSeatsOfOneRoomInARoundTrip() {
    casino.tables.on(Shout.class, (room, player, shout) -> room.send(shout));
    red.setAutoDispose(false);
    red.remove(rita.onServer(), "out");
    red.add(rita.onServer());
    server.tick();
    rita.world().tick();
    rita.world().sendToServer(new Shout("red's secret"));

    blue.add(rita.onServer());
    casino.network.settle();
    rita.world().sendToServer(new Shout("hello blue"));
    casino.network.settle();

    assertThat(bob.heard()).containsExactly("hello blue");
  }

  @Test
  void theAnswerToARoomsCallRunsInThatRoom() {
    Chip chip = red.spawn(Chip.of(red), rita.onServer());
    red.run(
        () -> {
          var unused = ChipRpc.ask(server, chip).thenRun(() -> server.spawn(Chip.of(red)));
        });
    casino.network.settle();

    assertThat(red.all(Chip.class)).hasSize(2);
    assertThat(roomsSeenBy(bob)).isEmpty();
  }

  @Test
  void aPlayerWhoHasMovedOnShowsItsOldRoomNothingOfTheNew() {
    red.add(idler.onServer());
    Chip chip = new Chip();
    server.spawn(chip);
    server.setOwner(chip, rita.onServer());
    chip.next = blue.spawn(Chip.of(blue));
    casino.network.settle();
    List<Object> seen = new ArrayList<>();

    red.run(
        () -> {
          var unused = ChipRpc.choose(server, chip).thenAccept(seen::add);
        });
    blue.add(rita.onServer());
    server.setOwner(chip.next, rita.onServer());
    casino.network.settle();
    red.run(() -> seen.addAll(rita.onServer().ownedActors()));

    assertThat(seen).containsExactly(null, chip).inOrder();
  }

  @Test
  void aRoomsFilterAddsToTheWorldsAndEndsWithTheSeat() {
    Chip secret = new Chip();
    server.spawn(secret);
    server.spawn(new Chip());
    rita.onServer().setFilter(actor -> !actor.equals(secret));
    red.spawn(Chip.of(red));
    blue.spawn(Chip.of(blue));
    red.run(() -> rita.onServer().setFilter(actor -> actor instanceof Table));
    casino.network.settle();
    assertThat(roomsSeenBy(rita)).containsExactly(0L);

    blue.add(rita.onServer());
    casino.network.settle();
    assertThat(roomsSeenBy(rita)).containsExactly(0L, blue.id());
  }

  @Test
  void whatALeaverHasBorrowedComesBackAtOnce() {
    red.add(idler.onServer());
    Chip chip = red.spawn(Chip.of(red));
    server.handOver(chip, rita.onServer());
    casino.network.settle();
    rita.world().all(Chip.class).get(0).room = 666;

    blue.add(rita.onServer());
    casino.network.settle();

    assertThat(server.isMine(chip)).isTrue();
    assertThat(roomsSeenBy(idler)).containsExactly(red.id());
    assertThat(roomsSeenBy(rita)).isEmpty();
  }

  @Test
  void whatALeaverHasLentIsStillWrittenForIt() {
    server.accept(Chip.class);
    casino.network.settle();
    Chip own = new Chip();
    rita.world().spawn(own);
    casino.network.settle();
    rita.world().handOver(own, toServer(rita));
    casino.network.settle();
    Chip borrowed = red.all(Chip.class).get(0);

    blue.add(rita.onServer());
    borrowed.room = 5;
    casino.network.settle();

    assertThat(own.room).isEqualTo(5);
  }

  @Test
  void aClientsOwnActorIsPassedOnWithinItsRoomAndLeavesWithIt() {
    red.add(idler.onServer());
    server.accept(Chip.class);
    server.onSpawn(Chip.class, chip -> server.global().add(chip));
    casino.network.settle();
    rita.world().spawn(Chip.of(red));
    casino.network.settle();
    Chip relayed = red.all(Chip.class).get(0);
    assertThat(roomsSeenBy(idler)).containsExactly(red.id());
    assertThat(roomsSeenBy(bob)).isEmpty();

    blue.add(rita.onServer());
    casino.network.settle();
    assertThat(roomsSeenBy(idler)).isEmpty();
    assertThat(red.all(Chip.class)).isEmpty();

    blue.run(() -> server.global().add(relayed));
    casino.network.settle();
    assertThat(roomsSeenBy(bob)).hasSize(1);
  }

  @Test
  void aClientsActorCannotReferToAnotherRoomsActor() {
    red.setAutoDispose(false);
    red.spawn(Chip.of(red));
    server.accept(Chip.class);
    casino.network.settle();
    Chip own = new Chip();
    own.next = rita.world().all(Chip.class).get(0);
    rita.world().spawn(own);
    casino.network.stall(rita.world());

    blue.add(rita.onServer());
    casino.network.settle();

    Chip replica = blue.all(Chip.class).get(0);
    assertThat(replica.next).isNull();
    server.revert(replica);
    assertThat(replica.next).isNull();
  }

  @Test
  void aRefilledSetDoesNotFindAnotherRoomsActor() {
    red.setAutoDispose(false);
    red.spawn(new Card());
    server.accept(Card.class);
    casino.network.settle();
    Card held = new Card();
    Card holder = new Card();
    held.rank = 1;
    holder.beats.addAll(List.of(held, rita.world().all(Card.class).get(0)));
    casino.network.stall(rita.world());
    blue.add(rita.onServer());
    rita.world().spawn(held);
    rita.world().spawn(holder);
    casino.play(2);

    blue.all(Card.class).forEach(card -> card.rank++);
    casino.play(2);

    assertThat(blue.all(Card.class)).hasSize(2);
    blue.all(Card.class).forEach(card -> assertThat(card.beats).doesNotContain(new Card()));
  }

  @Test
  void aClientsActorBringsNoReferenceToItsOldRoomAlong() {
    red.setAutoDispose(false);
    Chip theirs = red.spawn(Chip.of(red));
    server.accept(Chip.class);
    casino.network.settle();
    Chip own = new Chip();
    own.next = rita.world().all(Chip.class).get(0);
    rita.world().spawn(own);
    casino.network.settle();
    Chip replica = red.all(Chip.class).get(1);
    assertThat(replica.next).isSameInstanceAs(theirs);

    casino.network.stall(rita.world());
    blue.add(rita.onServer());
    blue.channel("team").add(replica);
    casino.play(1);

    assertThat(replica.next).isNull();
  }

  @Test
  void aPlayerMayAddAComponentToWhatItHasBorrowedFromOutside() {
    Chip lent = new Chip();
    server.spawn(lent);
    server.handOver(lent, rita.onServer());
    casino.network.settle();

    rita.world().all(Chip.class).get(0).inlay = Chip.of(red);
    casino.network.settle();
    assertThat(server.all(Chip.class)).hasSize(2);

    server.recall(lent);
    casino.network.settle();
    assertThat(server.all(Chip.class)).containsExactly(lent, lent.inlay);
  }

  @Test
  void aSaveHoldsOneRoomOrWhatIsInNoneAndLoadsWhereItIsAskedFor() throws IOException {
    server.spawn(new Chip());
    casino.await(idler.rooms().list("table"));
    Chip hero = red.spawn(Chip.of(red));
    red.grid("map", 10).place(hero, 5, 5);
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    ByteArrayOutputStream alone = new ByteArrayOutputStream();
    server.saveAll(rest);
    server.save(hero, alone);

    blue.run(() -> load(alone));
    blue.grid("map", 10).view(bob.onServer(), 0, 0, 10);
    casino.network.settle();

    assertThat(blue.all(Chip.class)).hasSize(1);
    assertThat(roomsSeenBy(bob)).containsExactly(0L, red.id());
    try (World restarted = new World(TestSchema.get())) {
      restarted.load(new ByteArrayInputStream(rest.toByteArray()));
      assertThat(restarted.all(Object.class)).hasSize(1);
      assertThat(restarted.channels()).containsExactly(restarted.global());
    }
  }

  private void load(ByteArrayOutputStream save) {
    try {
      server.load(new ByteArrayInputStream(save.toByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Connection toServer(Guest guest) {
    return guest.world().connections().get(0);
  }

  private static List<Long> roomsSeenBy(Guest guest) {
    return guest.world().all(Chip.class).stream().map(chip -> chip.room).toList();
  }
}

package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.rooms.Refusal;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomException;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomLimits;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A server with one kind of room, for two players, and its clients. */
final class Casino implements AutoCloseable {
  /** A client, with the texts of the events that it has had. */
  record Guest(World world, RoomClient rooms, Connection onServer, List<String> heard) {}

  final TestNetwork network;
  final World server;
  final RoomServer rooms;
  final RoomKind<Table> tables;
  final List<String> log = new ArrayList<>();

  Casino() {
    this(WorldOptions.defaults(), RoomLimits.defaults());
  }

  Casino(WorldOptions options, RoomLimits limits) {
    network = new TestNetwork(TestSchema.get(), options);
    server = network.server();
    rooms = RoomServer.of(server, limits);
    tables =
        rooms
            .<Table>define("table", 2, Table::new)
            .onCreate(room -> log.add("create " + room.id()))
            .onJoin((room, player) -> log.add("join " + room.id()))
            .onLeave((room, player) -> log.add("leave " + room.id()))
            .onDispose(room -> log.add("dispose " + room.id()));
  }

  Guest guest() {
    World world = network.addClient();
    List<String> heard = new ArrayList<>();
    world.on(Shout.class, (from, shout) -> heard.add(shout.text()));
    RoomClient client = RoomClient.of(world);
    network.settle();
    return new Guest(world, client, network.connectionTo(world), heard);
  }

  /** A new client that has joined a room. */
  Guest guestIn(Room<?> room) {
    Guest guest = guest();
    await(guest.rooms().join(room.id()));
    return guest;
  }

  Room<Table> room() {
    return tables.create(Map.of());
  }

  <T> T await(CompletableFuture<T> future) {
    network.settle();
    assertThat(future.isDone()).isTrue();
    return future.join();
  }

  RoomException failure(CompletableFuture<?> future) {
    return (RoomException) assertThrows(CompletionException.class, () -> await(future)).getCause();
  }

  Refusal refusal(CompletableFuture<?> future) {
    return failure(future).reason();
  }

  /** Settles through the one error that the server is to have, and returns its message. */
  String error() {
    String message = assertThrows(ReplicationException.class, () -> play(10)).getMessage();
    play(3);
    network.settle();
    return message;
  }

  void play(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(Duration.ofMillis(20));
      network.tick();
    }
  }

  static Table stateOf(Guest guest) {
    return guest.rooms().current().state(Table.class);
  }

  @SuppressWarnings("DoNotCallSuggester") // It stands for faulty code.
  static void explode() {
    throw new IllegalStateException("the secret reason");
  }

  @Override
  public void close() {
    network.close();
  }
}

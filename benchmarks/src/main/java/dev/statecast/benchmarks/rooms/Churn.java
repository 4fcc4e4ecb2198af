package dev.statecast.benchmarks.rooms;

import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Real clients that fill rooms, play a moment and leave, under the default limits. */
final class Churn implements AutoCloseable {
  static final int ROOMS_PER_ROUND = 50;

  /** A round has five ticks, and a client may create a room every two seconds. */
  private static final Duration TICK = Duration.ofMillis(400);

  final TestNetwork network = new TestNetwork(GameSchema.get());
  final RoomKind<Actor> kind =
      RoomServer.of(network.server()).define("match", Matches.PLAYERS, Actor::new);
  private final List<RoomClient> players = new ArrayList<>();

  Churn() {
    kind.onCreate(Churn::furnish)
        .onJoin(
            (room, player) -> {
              room.spawn(new Character(), player);
              room.channel("team").subscribe(player);
              room.grid("map", 10).view(player, 0, 0, 10);
            })
        .onTick(room -> room.all(Character.class).forEach(character -> character.x++));
    for (int i = 0; i < ROOMS_PER_ROUND * Matches.PLAYERS; i++) {
      players.add(RoomClient.of(network.addClient()));
    }
    var listing = players.get(0).list("match");
    network.settle();
    listing.join();
  }

  /** Half of the rooms are closed by the server, and the others are left. */
  void round() {
    List<CompletableFuture<JoinedRoom>> joins =
        players.stream().map(player -> player.joinOrCreate("match")).toList();
    tick(3);
    joins.forEach(join -> Objects.requireNonNull(join.getNow(null), "a join's answer"));
    kind.rooms().stream().filter(room -> room.id() % 2 == 0).forEach(room -> room.close("over"));
    List<? extends CompletableFuture<?>> leaves = players.stream().map(RoomClient::leave).toList();
    tick(2);
    leaves.forEach(leave -> Objects.requireNonNull(leave.getNow(null), "a leave's answer"));
  }

  @Override
  public void close() {
    network.close();
  }

  private static void furnish(Room<Actor> room) {
    for (int i = Matches.PLAYERS; i < Matches.ACTORS; i++) {
      Character character = room.spawn(new Character());
      if (i % 2 == 0) {
        room.grid("map", 10).place(character, i, 0);
      } else {
        room.world().move(character, room.channel("team"));
      }
    }
  }

  private void tick(int count) {
    for (int i = 0; i < count; i++) {
      network.advance(TICK);
      network.tick();
    }
  }
}

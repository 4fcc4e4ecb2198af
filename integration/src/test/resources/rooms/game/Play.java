package game;

import dev.statecast.World;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.RoomClient;
import dev.statecast.rooms.RoomException;
import dev.statecast.rooms.RoomInfo;
import dev.statecast.rooms.RoomServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The clients of the guide to rooms. Prints what they see. */
public final class Play {
  private static final List<World> worlds = new ArrayList<>();
  private static int finished;

  private Play() {}

  public static void main(String[] args) {
    try {
      RoomServer server = Server.start(open());
      String address = server.world().listen(args[0]);
      race(address);
      tickUntil(() -> server.kinds().get(0).createdRooms() == 1);
      browse(address);
      race(address);
      tickUntil(() -> finished == 2);
      invite(address);
    } finally {
      worlds.forEach(World::close);
    }
  }

  private static void race(String address) {
    World client = open();
    RoomClient rooms = RoomClient.of(client);
    client.connect(address);
    rooms
        .joinOrCreate("race", Map.of("track", "desert"))
        .thenAccept(room -> client.sendToServer(new Ready()));

    rooms.onLeave(room -> show(room.leaveMessage() + ": " + room.state(Race.class).winner));
    rooms.onLeave(room -> finished++);
  }

  private static void browse(String address) {
    World client = open();
    RoomClient rooms = RoomClient.of(client);
    client.connect(address);
    await(rooms.list("race"));
    for (RoomInfo race : rooms.listed("race")) {
      show(race.options().get("track") + " " + race.players() + "/" + race.capacity());
    }
  }

  private static void invite(String address) {
    RoomClient host = RoomClient.of(open());
    RoomClient friend = RoomClient.of(open());
    worlds.subList(worlds.size() - 2, worlds.size()).forEach(world -> world.connect(address));
    JoinedRoom created = await(host.createPrivate("race", Map.of()));
    enter(friend, "12345-67890");
    enter(friend, created.code().replace('-', ' '));
    tickUntil(() -> friend.current() != null);
  }

  private static void enter(RoomClient rooms, String typed) {
    rooms
        .joinByCode(typed)
        .whenComplete(
            (room, failure) -> {
              if (failure instanceof RoomException refused) {
                show(refused.reason() + ": " + refused.getMessage());
              } else {
                show("in room " + room.id());
              }
            });
  }

  private static void show(String line) {
    System.out.println(line);
  }

  private static World open() {
    worlds.add(new World(GameSchema.get()));
    return worlds.get(worlds.size() - 1);
  }

  private static <T> T await(CompletableFuture<T> future) {
    tickUntil(future::isDone);
    return future.join();
  }

  private static void tickUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      worlds.forEach(World::tick);
    }
  }
}

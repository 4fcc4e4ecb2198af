package game;

import dev.statecast.World;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;

/** The server of the guide to rooms. */
final class Server {
  private Server() {}

  static RoomServer start(World server) {
    RoomServer rooms = RoomServer.of(server);
    RoomKind<Race> races = rooms.define("race", 2, Race::new); // a name, the seats, the state
    races.onJoin((room, player) -> room.spawn(new Car(), player));

    races.on(Ready.class, (room, player, ready) -> room.state().ready.add(player));
    races.onLeave((room, player) -> room.state().ready.remove(player));
    races.onTick(
        room -> {
          Race race = room.state();
          if (race.started) {
            drive(room);
          } else if (race.ready.size() == room.capacity()) {
            race.started = true;
            room.setLocked(true); // so that nobody takes a leaver's seat
          }
        });
    return rooms;
  }

  private static void drive(Room<Race> room) {
    for (Car car : room.all(Car.class)) {
      car.driver = "driver of race " + room.id();
      if (++car.metres == 100) {
        room.state().winner = car.driver;
        room.close("the race is over");
      }
    }
  }
}

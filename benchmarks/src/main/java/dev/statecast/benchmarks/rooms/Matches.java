package dev.statecast.benchmarks.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rooms that are all in play, each with a tick of its own and its share of a workload. */
final class Matches {
  static final int PLAYERS = 4;
  static final int ACTORS = 20;

  final RoomKind<Actor> kind;
  final Workload workload;

  /** Seats every connection that the world has. */
  Matches(World world, Mix mix) {
    List<Connection> players = world.connections();
    workload = new Workload(players.size() / PLAYERS * ACTORS, mix);
    Iterator<Character> unused = workload.characters().iterator();
    kind = RoomServer.of(world).define("match", PLAYERS, Actor::new);
    kind.onCreate(room -> IntStream.range(PLAYERS, ACTORS).forEach(i -> room.spawn(unused.next())))
        .onJoin((room, player) -> room.spawn(unused.next(), player))
        .onTick(room -> room.state().team = room.isFull() ? 1 : 0);
    for (int first = 0; first < players.size(); first += PLAYERS) {
      players.subList(first, first + PLAYERS).forEach(kind.create(Map.of())::add);
    }
  }

  /** A server that had lost its players would look fast. */
  void checkAllSeated() {
    if (kind.playerCount() != kind.createdRooms() * PLAYERS) {
      throw new IllegalStateException("only " + kind.playerCount() + " players are left");
    }
  }
}

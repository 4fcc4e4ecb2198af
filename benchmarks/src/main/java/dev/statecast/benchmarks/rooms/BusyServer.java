package dev.statecast.benchmarks.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.contenders.Sink;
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

/** A server whose rooms are all in play. Its peers' bytes are counted and dropped. */
final class BusyServer implements Alternation.Task, AutoCloseable {
  static final int PLAYERS = 4;
  static final int ACTORS = 20;

  final Sink sink = new Sink(GameSchema.get());
  final World world = new World(GameSchema.get(), sink.serverOptions());
  final RoomKind<Actor> kind = RoomServer.of(world).define("match", PLAYERS, Actor::new);
  private final Workload workload;

  BusyServer(int rooms, Mix mix) {
    workload = new Workload(rooms * ACTORS, mix);
    Iterator<Character> unused = workload.characters().iterator();
    kind.onCreate(room -> IntStream.range(PLAYERS, ACTORS).forEach(i -> room.spawn(unused.next())))
        .onJoin((room, player) -> room.spawn(unused.next(), player))
        .onTick(room -> room.state().team = room.isFull() ? 1 : 0);
    world.listen(Sink.URI_TEXT);
    for (int i = 0; i < rooms * PLAYERS; i++) {
      sink.addPeer();
      if (i % 64 == 0) {
        world.tick();
      }
    }
    world.tick();
    List<Connection> players = world.connections();
    for (int i = 0; i < rooms; i++) {
      players.subList(i * PLAYERS, (i + 1) * PLAYERS).forEach(kind.create(Map.of())::add);
    }
    world.tick();
  }

  @Override
  public void prepare() {
    workload.advance();
  }

  @Override
  public void run() {
    world.tick();
  }

  /** A server that had lost its players would look fast. */
  @Override
  public void close() {
    int seated = kind.playerCount();
    world.close();
    if (seated != kind.createdRooms() * PLAYERS) {
      throw new IllegalStateException("only " + seated + " players are left");
    }
  }
}

package dev.statecast.benchmarks.rooms;

import dev.statecast.World;
import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.rooms.RoomClient;
import java.util.ArrayList;
import java.util.List;

/**
 * A server whose players are worlds of this JVM, over {@code mem://}. Their ticks are not timed.
 */
final class PlayedServer implements Alternation.Task, AutoCloseable {
  final Matches matches;
  final List<World> clients = new ArrayList<>();
  private final World world = new World(GameSchema.get());

  PlayedServer(int rooms, Mix mix) {
    String address = world.listen("mem://rooms-" + rooms);
    for (int i = 0; i < rooms * Matches.PLAYERS; i++) {
      World client = new World(GameSchema.get());
      RoomClient.of(client);
      client.connect(address);
      clients.add(client);
      if (i % 64 == 0) {
        world.tick();
      }
    }
    world.tick();
    matches = new Matches(world, mix);
  }

  @Override
  public void prepare() {
    clients.forEach(World::tick);
    matches.workload.advance();
  }

  @Override
  public void run() {
    world.tick();
  }

  @Override
  public void close() {
    matches.checkAllSeated();
    world.close();
    clients.forEach(World::close);
  }
}

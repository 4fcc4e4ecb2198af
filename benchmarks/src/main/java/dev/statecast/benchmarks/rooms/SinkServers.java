package dev.statecast.benchmarks.rooms;

import dev.statecast.World;
import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.contenders.Sink;
import dev.statecast.benchmarks.workload.Mix;
import java.util.ArrayList;
import java.util.List;

/** Servers that tick one after another. Their peers' bytes are counted and dropped. */
final class SinkServers implements Alternation.Task, AutoCloseable {
  final Sink sink = new Sink(GameSchema.get());
  final List<Matches> matches = new ArrayList<>();
  private final List<World> worlds = new ArrayList<>();

  SinkServers(int servers, int roomsOfEach, Mix mix) {
    for (int i = 0; i < servers; i++) {
      World world = new World(GameSchema.get(), sink.serverOptions());
      world.listen(Sink.URI_TEXT);
      for (int peers = 0; peers < roomsOfEach * Matches.PLAYERS; peers++) {
        sink.addPeer();
        if (peers % 64 == 0) {
          world.tick();
        }
      }
      world.tick();
      worlds.add(world);
      matches.add(new Matches(world, mix));
    }
    run();
  }

  @Override
  public void prepare() {
    matches.forEach(each -> each.workload.advance());
  }

  @Override
  public void run() {
    for (int i = 0; i < worlds.size(); i++) {
      worlds.get(i).tick();
    }
  }

  @Override
  public void close() {
    matches.forEach(Matches::checkAllSeated);
    worlds.forEach(World::close);
  }
}

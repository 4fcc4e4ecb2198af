package dev.statecast.benchmarks.contenders;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.inspector.Inspector;
import java.util.List;
import java.util.function.UnaryOperator;

/** The whole of a server's {@code tick()}, with subscribers that drop their bytes. */
public final class StatecastSender implements Contender {
  private final Sink sink = new Sink(GameSchema.get());
  private final World world;
  private final int peers;

  public StatecastSender(List<?> crowd, int peers) {
    this(crowd, peers, options -> options);
  }

  StatecastSender(List<?> crowd, int peers, UnaryOperator<WorldOptions> options) {
    world = new World(GameSchema.get(), options.apply(sink.serverOptions()));
    this.peers = peers;
    crowd.forEach(world::spawn);
    world.listen(Sink.URI_TEXT);
    for (int i = 0; i < peers; i++) {
      sink.addPeer();
    }
  }

  /** No page is opened. It closes with the world. */
  StatecastSender withInspector() {
    Inspector.serve(world);
    return this;
  }

  @Override
  public long frame() {
    world.tick();
    return sink.takeBytes();
  }

  @Override
  public void close() {
    int open = world.connections().size();
    world.close();
    if (open != peers) {
      throw new IllegalStateException("only " + open + " of " + peers + " peers were served");
    }
  }
}

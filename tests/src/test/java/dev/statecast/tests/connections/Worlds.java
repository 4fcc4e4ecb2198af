package dev.statecast.tests.connections;

import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.CoreActor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A server on a virtual clock, and ways to let time pass. */
final class Worlds implements AutoCloseable {
  /** Something for a client to say. */
  @ReplicatedEvent(name = "ConnectionsNote")
  record Note(String text, CoreActor about) {}

  final TestNetwork network;
  final World server;
  final List<String> refusals = new ArrayList<>();

  Worlds(WorldOptions options) {
    network = new TestNetwork(GameSchema.get(), options);
    server = network.server();
    server.onRefusal(peer -> refusals.add(peer.closeReason()));
  }

  Worlds(Limits limits) {
    this(WorldOptions.defaults().withLimits(limits));
  }

  Worlds() {
    this(Limits.defaults());
  }

  /** A world that has not dialled yet. */
  World stranger() {
    return network.addWorld("a stranger", GameSchema.get(), WorldOptions.defaults());
  }

  World join() {
    return join(Limits.defaults());
  }

  World join(Limits ofClient) {
    World client =
        network.addClient(GameSchema.get(), WorldOptions.defaults().withLimits(ofClient));
    network.settle();
    return client;
  }

  /** Ticks the given worlds, and no other, 50 ms apart. */
  void run(Duration time, World... ticking) {
    for (long left = time.toMillis(); left > 0; left -= 50) {
      network.advance(Duration.ofMillis(50));
      for (World world : ticking) {
        world.tick();
      }
    }
  }

  @Override
  public void close() {
    network.close();
  }
}

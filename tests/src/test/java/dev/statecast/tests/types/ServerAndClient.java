package dev.statecast.tests.types;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A server with one connected client, for each test. */
abstract class ServerAndClient {
  final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  final World server = network.server();
  final World client = network.client(0);

  @BeforeEach
  final void connect() {
    network.settle();
  }

  @AfterEach
  final void close() {
    network.close();
  }

  /** Spawns an actor, and returns the client's replica. */
  final <T> T replicate(T actor) {
    server.spawn(actor);
    network.tick();
    return replica(client, actor);
  }

  @SuppressWarnings("unchecked") // A replica has the class of its original.
  final <T> T replica(World world, T actor) {
    return (T) world.find(server.netId(actor), actor.getClass());
  }

  /** Ticks, and returns how many bytes the client was sent. */
  final int bytesOfNextTick() {
    List<byte[]> messages = network.record(client);
    network.tick();
    return messages.stream().mapToInt(message -> message.length).sum();
  }

  final World lateJoiner() {
    World late = network.addClient();
    network.settle();
    return late;
  }
}

package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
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

  /** The actor's replica, and what loads from its save and from its JSON with nothing skipped. */
  @SuppressWarnings("unchecked") // A copy has the class of its original.
  final <T> List<T> copies(T actor) throws IOException {
    List<T> copies =
        new ArrayList<>(
            List.of(server.netId(actor) == 0 ? replicate(actor) : replica(client, actor)));
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.save(actor, save);
    try (World other = new World(GameSchema.get())) {
      for (LoadResult loaded :
          List.of(
              other.load(new ByteArrayInputStream(save.toByteArray())),
              other.loadJson(server.toJson(actor)))) {
        assertThat(loaded.skipped()).isEmpty();
        copies.add((T) loaded.root(actor.getClass()));
      }
    }
    return copies;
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

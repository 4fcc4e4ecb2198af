package dev.statecast.tests.core;

import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;

/** A server with one client, {@code a}, whose connection is open. */
abstract class NetworkFixture {
  final TestNetwork network = new TestNetwork(GameSchema.get());
  final World server = network.server();
  final World a = join();

  @AfterEach
  final void closeNetwork() {
    network.close();
  }

  /** Adds a client, and settles. */
  final World join() {
    World client = network.addClient();
    network.settle();
    return client;
  }

  final <T> T spawn(T actor) {
    server.spawn(actor);
    return actor;
  }

  /** A client's replica of one of the server's actors, or null. */
  @SuppressWarnings("unchecked") // An actor's class is a class of its own type.
  final <T> T on(World client, T actor) {
    return client.find(server.netId(actor), (Class<T>) actor.getClass());
  }

  /** A list that gains a line for each lifecycle callback of a client. */
  static List<String> lifecycleOf(World client) {
    List<String> heard = new ArrayList<>();
    Function<Object, Integer> counter = actor -> NetId.counter(client.netId(actor));
    client.onSpawn(Object.class, actor -> heard.add("spawn " + counter.apply(actor)));
    client.onUpdate(Object.class, actor -> heard.add("update " + counter.apply(actor)));
    client.onDespawn(
        Object.class, (actor, reason) -> heard.add(reason + " " + counter.apply(actor)));
    return heard;
  }
}

package dev.statecast.gdx;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** A server and a client for each test, and every way in which an actor is copied. */
abstract class Copies {
  final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  final World server = network.server();
  final List<String> warnings = new ArrayList<>();

  Copies() {
    server.onWarning(warnings::add);
  }

  @AfterEach
  final void close() {
    network.close();
    assertThat(warnings).isEmpty();
  }

  /** Spawns the actor if need be, and brings the client up to date. */
  @SuppressWarnings("unchecked") // A replica has the class of its original.
  final <T> T replica(T actor) {
    if (server.netId(actor) == 0) {
      server.spawn(actor);
    }
    network.settle();
    return (T) network.client(0).find(server.netId(actor), actor.getClass());
  }

  /** Checks the replica, and what loads from a save and from JSON. */
  @SuppressWarnings("unchecked") // As above.
  final <T> void eachCopy(T actor, Consumer<T> check) throws IOException {
    check.accept(replica(actor));
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.save(actor, save);
    try (World other = new World(GameSchema.get())) {
      for (LoadResult loaded :
          List.of(
              other.load(new ByteArrayInputStream(save.toByteArray())),
              other.loadJson(server.toJson(actor)))) {
        assertThat(loaded.skipped()).isEmpty();
        check.accept((T) loaded.root(actor.getClass()));
      }
    }
  }

  /** The least that a tick allocates, since buffers grow in the first. */
  static long garbagePerTick(List<?> actors) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (World world = new World(GameSchema.get())) {
      actors.forEach(world::spawn);
      long least = Long.MAX_VALUE;
      for (int frame = 0; frame < 5; frame++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        world.tick();
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
      }
      return least;
    }
  }
}

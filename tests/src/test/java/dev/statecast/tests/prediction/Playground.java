package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A server and its clients, each with a simulation and a ledger of what has come and gone. */
final class Playground implements AutoCloseable {
  final TestNetwork network;
  final World server;
  final Simulation onServer;
  final List<Seat> seats = new ArrayList<>();
  final WorldOptions options;
  Duration frame = Match.FRAME;

  /** One client. */
  final class Seat {
    final World world = network.addClient(GameSchema.get(), options);
    final Simulation simulation = Simulation.of(world, 60);
    final Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>());
    final List<String> oddities = new ArrayList<>();
    final Map<Class<?>, Integer> spawns = new HashMap<>();

    Seat() {
      world.onSpawn(
          Object.class,
          actor -> {
            spawns.merge(actor.getClass(), 1, Integer::sum);
            if (!shown.add(actor)) {
              oddities.add("spawned twice: " + actor);
            }
          });
      world.onDespawn(
          Object.class,
          actor -> {
            if (!shown.remove(actor)) {
              oddities.add("despawned unseen: " + actor);
            }
          });
    }

    Connection connection() {
      return network.connectionTo(world);
    }

    <T> T own(T actor) {
      if (!server.isMine(actor)) {
        server.spawn(actor);
      }
      server.setOwner(actor, connection());
      play(90);
      return actor;
    }

    @SuppressWarnings("unchecked") // A replica has its original's class.
    <T> T copy(T actor) {
      return (T) world.find(server.netId(actor), Object.class);
    }

    int spawnsOf(Class<?> type) {
      return spawns.getOrDefault(type, 0);
    }

    void assertTidy() {
      assertThat(oddities).isEmpty();
      assertThat(shown).containsExactlyElementsIn(world.all(Object.class));
    }
  }

  Playground() {
    this(150, 0, WorldOptions.defaults());
  }

  Playground(int roundTrip, int jitter, WorldOptions options) {
    this.options = options;
    network = new TestNetwork(GameSchema.get(), options);
    network.setConditions(Match.lag(roundTrip).withJitter(Duration.ofMillis(jitter)).withSeed(3));
    server = network.server();
    onServer = Simulation.of(server, 60);
  }

  Seat seat() {
    Seat seat = new Seat();
    seats.add(seat);
    play(60);
    return seat;
  }

  void play(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(frame);
      network.tick();
    }
  }

  @Override
  public void close() {
    network.close();
  }
}

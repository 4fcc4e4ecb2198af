package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.tests.random.RandomGame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/**
 * Clients that come and go during a {@link ClusterGame}. Each has a pool, a filter, a budget, and a
 * hero that a small view follows.
 */
final class Visitors {
  private static final int AT_ONCE = 2;
  private static final double RADIUS = 6;
  private static final double BOUND = 14;

  private final ThreeServers three;
  private final Random random;
  private final boolean linksHold;
  private final Deque<World> present = new ArrayDeque<>();
  private final List<Integer> residents = new ArrayList<>();

  Visitors(ThreeServers three, Random random, boolean linksHold) {
    this.three = three;
    this.random = random;
    this.linksHold = linksHold;
    three.server(1).connections().forEach(connection -> residents.add(connection.id()));
    three.servers().forEach(this::setUp);
  }

  void setUp(World server) {
    RandomGame.pool(server, Rover.class, Rover::new);
    ThreeServers.land(server).setRing(3, 100);
    three.cluster(server.connectionId()).onGuest(this::restrict);
    server.onConnection(
        connection -> {
          restrict(connection);
          Rover hero = new Rover();
          hero.name = "hero of " + connection.id();
          server.spawn(hero);
          server.setOwner(hero, connection);
        });
  }

  void step() {
    if (random.nextInt(40) == 0) {
      if (present.size() == AT_ONCE) {
        present.remove().close();
      }
      present.add(arrive());
    }
    for (World server : three.servers()) {
      for (Rover hero : server.all(Rover.class)) {
        if (server.isMine(hero) && hero.name.startsWith("hero")) {
          move(server, hero);
        }
      }
    }
  }

  /** No hero outlives its client, and none is lost while the links hold. */
  void checkEnd() {
    List<Integer> heroes = new ArrayList<>();
    for (World server : three.servers()) {
      for (Rover hero : server.all(Rover.class)) {
        if (server.isMine(hero) && hero.name.startsWith("hero")) {
          heroes.add(server.owner(hero).id());
        }
      }
    }
    assertThat(heroes).containsNoDuplicates();
    List<Integer> clients = present.stream().map(World::connectionId).toList();
    assertThat(clients).containsAtLeastElementsIn(heroes);
    if (linksHold) {
      assertThat(heroes).containsExactlyElementsIn(clients);
    }
  }

  private World arrive() {
    World client = three.addClient(1 + random.nextInt(3));
    RandomGame.pool(client, Rover.class, Rover::new);
    client.onSpawn(Rover.class, rover -> assertThat(rover.name).doesNotContain("pet"));
    client.onDespawn(
        Rover.class,
        (rover, reason) ->
            assertWithMessage("a hero has gone: %s", reason)
                .that(linksHold && rover.name.equals("hero of " + client.connectionId()))
                .isFalse());
    return client;
  }

  private void restrict(Connection connection) {
    if (!residents.contains(connection.id())) {
      connection.setFilter(actor -> !(actor instanceof Rover rover && rover.name.contains("pet")));
      connection.setBudget(2000);
    }
  }

  private void move(World server, Rover hero) {
    double x = Math.max(-BOUND, Math.min(BOUND, hero.x + 4 * random.nextGaussian()));
    double y = Math.max(-BOUND, Math.min(BOUND, hero.y + 4 * random.nextGaussian()));
    hero.gold = random.nextInt(2);
    ThreeServers.walk(server, hero, x, y);
    ThreeServers.land(server).view(server.owner(hero), x, y, RADIUS);
  }
}

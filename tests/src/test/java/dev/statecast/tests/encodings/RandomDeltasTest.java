package dev.statecast.tests.encodings;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.RandomGame;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A delta that met a wrong base, or came twice, would give a state that no authority has had. */
class RandomDeltasTest {
  @Seeds
  void onPerfectLinks(int seed) {
    try (Game game = new Game(seed)) {
      game.play(200);
      game.settle();
    }
  }

  @Seeds
  void onBadLinks(int seed) {
    try (Game game = new Game(seed)) {
      game.spoilLinks(seed);
      game.play(200);
      game.settle();
    }
  }

  private static final class Game extends RandomGame {
    private static final WorldOptions OPTIONS =
        WorldOptions.defaults()
            .withResumeGrace(Duration.ofSeconds(60))
            .withLimits(Limits.defaults().withRecallTimeout(Duration.ofMillis(300)));

    private final World server = network.server();
    private final List<World> players = new ArrayList<>();
    private final List<World> worlds = new ArrayList<>(List.of(server));
    private final List<Channel> channels =
        List.of(server.global(), server.channel("near"), server.channel("far"));
    private final List<Walker> walkers = new ArrayList<>();
    private final List<String> states = new ArrayList<>();

    Game(int seed) {
      super(seed, new TestNetwork(GameSchema.get(), OPTIONS), Duration.ofMillis(50));
      for (int i = 0; i < 40; i++) {
        spawn();
      }
      for (int i = 0; i < 4; i++) {
        players.add(network.addClient(GameSchema.get(), OPTIONS.withPackedEncoding(i > 0)));
      }
      World relay = network.addClient(GameSchema.get(), OPTIONS);
      relay.onSpawn(Walker.class, relay.global()::add);
      World behind = network.addWorld("behind", GameSchema.get(), OPTIONS.withConnectionId(100));
      network.link(behind, relay);
      network.settle();
      worlds.addAll(players);
      worlds.addAll(List.of(relay, behind));
      for (World player : players) {
        channels.forEach(channel -> channel.subscribe(network.connectionTo(player)));
      }
    }

    void spoilLinks(int seed) {
      network.setDatagrams(seed % 4 > 0);
      network.setConditions(
          NetworkConditions.perfect()
              .withLoss(random.nextDouble(0.3))
              .withDelay(Duration.ofMillis(seed % 2L * random.nextInt(150)))
              .withJitter(Duration.ofMillis(seed % 3 * 30L))
              .withReordering(random.nextDouble(0.3))
              .withDuplication(random.nextDouble(0.3))
              .withSeed(seed));
    }

    @Override
    protected void move() {
      // In some frames nothing moves, so that a datagram's acknowledgement catches up.
      if (random.nextInt(8) > 0) {
        worlds.forEach(this::walk);
      }
      Walker walker = pick(walkers);
      World player = pick(players);
      Connection connection = network.connectionTo(player);
      Channel channel = pick(channels);
      int choice = random.nextInt(24);
      note("move " + choice + " of " + server.netId(walker) + " and " + network.address(player));
      switch (choice) {
        case 0 -> channel.add(walker);
        case 1 -> channel.remove(walker);
        case 2 -> server.move(walker, channel);
        case 3 -> channel.subscribe(connection, random.nextInt(3) / 2 * 150);
        case 4 -> channel.unsubscribe(connection);
        case 5, 6 -> channel.subscribe(connection);
        case 7 -> server.setOwner(walker, random.nextBoolean() ? connection : null);
        case 8 ->
            connection.setFilter(random.nextBoolean() ? null : actor -> ((Walker) actor).mood >= 0);
        case 9 -> {
          if (server.isMine(walker)) {
            server.handOver(walker, connection);
          }
        }
        case 10 -> walkers.forEach(server::recall);
        case 11 -> {
          server.despawn(walker);
          walkers.remove(walker);
          spawn();
        }
        case 12 -> {
          if (server.isMine(walker)) {
            server.setDormant(walker, !server.isDormant(walker));
          }
        }
        case 13 -> disturb(player, Fault.STALL, Fault.CUT);
        case 14, 15, 16 -> players.forEach(network::resume);
        case 17 -> closeGuest();
        default -> {}
      }
    }

    /** A last frame has a diff of its own, between two sends. */
    private void closeGuest() {
      List<Connection> open = new ArrayList<>(server.connections());
      open.subList(0, players.size() + 1).clear();
      if (open.isEmpty()) {
        network.addClient();
      } else {
        open.get(0).close("goodbye");
        walk(server);
      }
    }

    private void walk(World world) {
      for (Walker walker : world.all(Walker.class)) {
        boolean isRestless = world.netId(walker) % 3 > 0 || random.nextInt(4) == 0;
        if (isRestless && world.isMine(walker) && !world.isDormant(walker)) {
          walker.step(random);
          name(walker);
        }
      }
    }

    private void spawn() {
      Walker walker = new Walker();
      name(walker);
      walkers.add(walker);
      server.spawn(walker, pick(channels));
    }

    private void name(Walker walker) {
      walker.version = states.size();
      states.add(walker.toString());
    }

    @Override
    protected void checkTick() {
      for (World world : worlds) {
        for (Walker walker : world.all(Walker.class)) {
          assertWithMessage("%s in %s", world.netId(walker), network.address(world))
              .that(walker.toString())
              .isEqualTo(states.get(walker.version));
        }
      }
    }

    @Override
    protected void windDown() {
      walkers.forEach(server::recall);
    }
  }
}

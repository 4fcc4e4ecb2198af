package dev.statecast.tests.lists;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.internal.engine.Internals;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.lists.Shelf.Reader;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;

/** Whichever way edits take, every world always shows a state that an authority has had. */
class RandomEditsTest {
  private static final int FRAMES = 250;
  private static final int AGEING_POINT = 1 << 30;
  private static final WorldOptions OPTIONS =
      WorldOptions.defaults()
          .withResumeGrace(Duration.ofSeconds(40))
          .withLimits(Limits.defaults().withRecallTimeout(Duration.ofMillis(300)));

  private final TestNetwork network = new TestNetwork(GameSchema.get(), OPTIONS);
  private final World server = network.server();
  private final List<World> worlds = new ArrayList<>(List.of(server));
  private final List<World> clients = new ArrayList<>();
  private final Shelf shelf = new Shelf();

  /** By version. */
  private final List<String> states = new ArrayList<>(List.of(shelf.toString()));

  private Random random;
  private int id;

  @AfterEach
  void close() {
    network.close();
  }

  @Seeds
  void throughTwoChannelsAtIntervals(int seed) {
    start(seed);
    server.global().remove(shelf);
    List<Channel> channels = List.of(server.channel("one"), server.channel("other"));
    for (Channel channel : channels) {
      channel.add(shelf);
      clients.forEach(
          client -> channel.subscribe(network.connectionTo(client), 200 * random.nextInt(4)));
    }
    play(
        () -> {
          if (random.nextInt(30) == 0) {
            channels.forEach(channel -> channel.add(shelf));
            pick(channels).remove(shelf);
          } else if (random.nextInt(30) == 0) {
            server.setOwner(shelf, network.connectionTo(pick(clients)));
          }
        });
  }

  @Seeds
  void overABadNetworkWithLateJoiners(int seed) {
    start(seed);
    spoilNetwork(seed);
    play(
        () -> {
          switch (random.nextInt(120)) {
            case 0, 1 -> network.cut(clients.get(random.nextInt(2)));
            case 2, 3 -> network.stall(clients.get(random.nextInt(2)));
            case 4, 5, 6, 7 -> clients.forEach(network::resume);
            case 8 -> addClient(random.nextBoolean());
            default -> {}
          }
        });
  }

  @Seeds
  void throughRelaysOfEitherEncoding(int seed) {
    start(seed);
    addRelays(clients.get(0), /* packed...= */ true, true, false, true);
    addRelays(clients.get(2), /* packed...= */ true, true);
    spoilNetwork(seed);
    play(() -> {});
  }

  /** A recall may run out of time, and the borrower's last edits are then lost. */
  @Seeds
  void whileTheAuthorityChanges(int seed) {
    start(seed);
    addRelays(addClient(true), /* packed...= */ true);
    clients.remove(3);
    spoilNetwork(seed);
    play(
        () -> {
          if (random.nextInt(10) == 0 && server.isMine(shelf)) {
            server.handOver(shelf, network.connectionTo(pick(clients)));
          } else if (random.nextInt(25) == 0) {
            server.recall(shelf);
          }
        });
  }

  @Seeds(5)
  void whileStampsAge(int seed) {
    start(seed);
    addRelays(clients.get(0), /* packed...= */ true, false);
    spoilNetwork(seed);
    play(
        () -> {
          var context = Internals.engine(pick(worlds)).env.context;
          if (random.nextInt(20) == 0 && context.stamp < 1000) {
            context.stamp = AGEING_POINT - 15;
          }
        });
  }

  private void start(int seed) {
    random = new Random(seed);
    for (int card = 0; card < 6; card++) {
      Reader reader = new Reader();
      reader.card = card;
      server.spawn(reader);
    }
    id = server.spawn(shelf);
    List.of(true, true, false).forEach(this::addClient);
    network.settle();
  }

  private World addClient(boolean packed) {
    World client = network.addClient(GameSchema.get(), OPTIONS.withPackedEncoding(packed));
    clients.add(client);
    worlds.add(client);
    return client;
  }

  /** Adds a chain of worlds, each of which is passed all that the one before it has. */
  private void addRelays(World first, boolean... packed) {
    World relay = first;
    for (boolean packs : packed) {
      network.settle();
      relay.all(Object.class).forEach(relay.global()::add);
      int number = 100 + worlds.size();
      WorldOptions options = OPTIONS.withPackedEncoding(packs).withConnectionId(number);
      World next = network.addWorld("relay " + number, GameSchema.get(), options);
      network.link(next, relay);
      worlds.add(next);
      relay = next;
    }
    network.settle();
  }

  private void spoilNetwork(int seed) {
    network.setDatagrams(seed % 4 > 0);
    network.setConditions(
        NetworkConditions.perfect()
            .withLoss(random.nextDouble(0.3))
            .withDelay(Duration.ofMillis(random.nextInt(150)))
            .withJitter(Duration.ofMillis(random.nextInt(80)))
            .withReordering(random.nextDouble(0.3))
            .withDuplication(random.nextDouble(0.3))
            .withSeed(seed));
  }

  private void play(Runnable disturb) {
    List<Connection> first = List.copyOf(server.connections());
    for (int frame = 0; frame < FRAMES; frame++) {
      disturb.run();
      worlds.forEach(this::rearrange);
      network.advance(Duration.ofMillis(50));
      network.tick();
      worlds.forEach(this::checkState);
    }
    clients.forEach(network::resume);
    server.recall(shelf);
    network.settle();
    for (World world : worlds) {
      assertThat(String.valueOf(world.find(id, Shelf.class))).isEqualTo(shelf.toString());
    }
    assertThat(server.connections()).containsAtLeastElementsIn(first);
  }

  private void rearrange(World world) {
    Shelf own = world.find(id, Shelf.class);
    if (own != null && world.isMine(own)) {
      for (int left = random.nextInt(6); left > 0; left--) {
        new Librarian(random).rearrange(own, List.copyOf(world.all(Reader.class)));
      }
      own.version = states.size();
      states.add(own.toString());
    }
  }

  private void checkState(World world) {
    Shelf copy = world.find(id, Shelf.class);
    if (copy != null) {
      assertWithMessage("version %s in world %s", copy.version, worlds.indexOf(world))
          .that(copy.toString())
          .isEqualTo(states.get(copy.version));
    }
  }

  private <T> T pick(List<T> from) {
    return from.get(random.nextInt(from.size()));
  }
}

package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.NetworkConditions;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** One seeded game over a bad network, with cuts, stalls and a broken peer, checked as it goes. */
final class Schedule implements AutoCloseable {
  private static final int FRAMES = 60;
  private static final Duration FRAME = Duration.ofMillis(50);
  private static final int MAX_STRING_BYTES = 1000;

  /** Longer than any run of disturbances, so that every connection must survive. */
  private static final Duration AMPLE_GRACE = Duration.ofSeconds(40);

  private static final List<Duration> GRACES =
      List.of(Duration.ZERO, Duration.ofMillis(1500), AMPLE_GRACE, AMPLE_GRACE);

  private final class Player {
    final World world = network.addWorld("player " + players.size(), GameSchema.get(), options);
    final String name = String.valueOf(players.size());
    final int budget = random.nextInt(4) == 0 ? 500 + random.nextInt(3000) : 0;
    final int zoneInterval = 150 * random.nextInt(3);
    final Witness witness = new Witness(network, world, cast, budget > 0);
    final NetCursor cursor = new NetCursor();
    Connection connection;

    Player() {
      mail.listenOn(world);
      world.onUpdate(Object.class, any -> assertThat(ticker).isEqualTo(Thread.currentThread()));
      world.onConnection(
          opened -> {
            if (!world.isMine(cursor)) {
              world.spawn(cursor);
            }
          });
      world.onDisconnection(
          closed -> {
            assertWithMessage(closed.closeReason()).that(grace).isNotEqualTo(AMPLE_GRACE);
            if (closed.successor() == null) {
              dial();
            } else {
              connection = closed.successor();
            }
          });
      dial();
    }

    void dial() {
      connection = world.connect(network.address(server), name);
    }
  }

  private final SplittableRandom random;
  private final Duration grace;
  private final WorldOptions options;
  private final TestNetwork network;
  private final World server;
  private final Cast cast;
  private final Mail mail = new Mail();
  private final List<Player> players = new ArrayList<>();
  private final World brokenPeer;
  private final Connection toBrokenPeer;

  /** The thread that is inside a tick, if one is. */
  private Thread ticker;

  Schedule(int seed) {
    random = new SplittableRandom(seed);
    grace = GRACES.get(random.nextInt(GRACES.size()));
    options =
        WorldOptions.defaults()
            .withResumeGrace(grace)
            .withLimits(
                Limits.defaults()
                    .withTimeout(Duration.ofSeconds(2))
                    .withMaxStringBytes(MAX_STRING_BYTES)
                    .withMaxQueuedBytes(random.nextBoolean() ? 500 : 100_000)
                    .withMaxUnackedBytes(random.nextBoolean() ? 2000 : 100_000));
    network = new TestNetwork(GameSchema.get(), options);
    server = network.server();
    cast = new Cast(server, random);
    mail.listenOn(server);
    server.accept(NetCursor.class);
    brokenPeer = network.addClient();
    network.settle();
    toBrokenPeer = network.connectionTo(brokenPeer);
    toBrokenPeer.setKeepsActors(true);
    server.authenticate(
        (connection, token) ->
            CompletableFuture.completedFuture(Login.accept(players.get(Integer.parseInt(token)))));
    server.onConnection(this::welcome);
    network.setDatagrams(random.nextInt(4) > 0);
    network.setConditions(
        NetworkConditions.perfect()
            .withLoss(Math.min(0.3, random.nextDouble(0.4)))
            .withDelay(Duration.ofMillis(random.nextInt(120)))
            .withJitter(Duration.ofMillis(random.nextInt(80)))
            .withReordering(random.nextDouble(0.3))
            .withDuplication(random.nextDouble(0.3))
            .withBytesPerSecond(random.nextInt(4) == 0 ? 5000 + random.nextInt(20_000) : 0)
            .withSeed(seed));
  }

  void play() {
    players.add(new Player());
    players.add(new Player());
    // A calm game sends most of its frames as datagrams, and a hectic one few.
    int calmness = 2 + random.nextInt(20);
    int garbageFrame = random.nextInt(10);
    int oversizeFrame = random.nextInt(FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
      cast.playFrame(random.nextInt(calmness) == 0);
      players.forEach(player -> act(player, calmness));
      if (frame == garbageFrame) {
        network.inject(brokenPeer, server, new byte[] {-1, (byte) random.nextInt()});
        brokenPeer.close();
      }
      noteSecrets();
      network.advance(FRAME);
      if (frame == oversizeFrame) {
        tickWithAnOversizeValue();
      } else {
        inTick(network::tick);
      }
    }
    finish();
  }

  @Override
  public void close() {
    network.close();
  }

  private void welcome(Connection connection) {
    Player player = (Player) connection.account();
    connection.setKeepsActors(true);
    connection.setBudget(player.budget);
    cast.zone.subscribe(connection, player.zoneInterval);
  }

  private void act(Player player, int calmness) {
    player.cursor.position += random.nextInt(2);
    boolean isOpen = player.connection.state() == Connection.State.OPEN;
    if (isOpen && random.nextInt(3) == 0) {
      mail.send(player.world, player.connection, random.nextInt(calmness) == 0);
    }
    for (Connection connection : server.connections()) {
      if (connection.account() == player && random.nextInt(3) == 0) {
        mail.send(server, connection, random.nextInt(calmness) == 0);
      }
    }
    // A handshake cannot resume.
    if ((isOpen || !grace.equals(AMPLE_GRACE)) && random.nextInt(25) == 0) {
      disturb(player.world);
    } else if (random.nextInt(5) == 0) {
      network.resume(player.world);
    }
  }

  private void disturb(World client) {
    switch (random.nextInt(6)) {
      case 0 -> network.cutSilently(client);
      case 1, 2 -> network.cut(client);
      case 3 -> {
        network.cut(client);
        network.failDialling(client, Duration.ofMillis(random.nextInt(2000)));
      }
      default -> network.stall(client);
    }
  }

  private void noteSecrets() {
    for (NetUnit unit : cast.units) {
      Connection owner = server.owner(unit);
      if (owner != null && owner.account() instanceof Player player) {
        player.witness.secretsAllowed.add(unit.secret);
      }
    }
  }

  private void tickWithAnOversizeValue() {
    cast.clock.motto = "m".repeat(MAX_STRING_BYTES + 1);
    ReplicationException thrown =
        assertThrows(ReplicationException.class, () -> inTick(network::tick));
    cast.clock.motto = "";
    assertWithMessage("nothing silent").that(thrown).hasMessageThat().contains("NetClock.motto");
    assertThat(thrown.getSuppressed()).isEmpty();
  }

  /** The world falls idle, and the network stays as bad as it was. */
  private void finish() {
    for (Player player : players) {
      network.resume(player.world);
      network.failDialling(player.world, Duration.ZERO);
    }
    players.add(new Player());
    inTick(network::settle);
    network.assertConverged();
    assertThat(server.connections()).hasSize(players.size());
    assertThat(server.all(NetCursor.class)).hasSize(players.size());
    Map<Integer, String> late = players.get(players.size() - 1).witness.globalPortraits();
    for (Player player : players) {
      assertWithMessage("late equals early").that(player.witness.globalPortraits()).isEqualTo(late);
      assertThat(mail.everyNoteCame(player.connection, network.connectionTo(player.world)))
          .isTrue();
    }
    // With a short grace, a run of losses may time it out before its garbage arrives.
    assertThat(toBrokenPeer.closeReason()).containsMatch("^(bad input|timed out): ");
  }

  private void inTick(Runnable ticks) {
    ticker = Thread.currentThread();
    try {
      ticks.run();
    } finally {
      ticker = null;
    }
    players.forEach(player -> player.witness.checkAfterTick());
  }
}

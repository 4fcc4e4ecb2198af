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
import dev.statecast.tests.random.RandomGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A game over a bad network, with cuts, stalls and a broken peer, checked as it goes. */
final class BadNetworkGame extends RandomGame {
  static final int FRAMES = 60;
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
      world.onUpdate(Object.class, any -> assertThat(isInTick()).isTrue());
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

  private final Duration grace;
  private final WorldOptions options;
  private final World server = network.server();
  private final Cast cast = new Cast(server, random);
  private final Mail mail = new Mail();
  private final List<Player> players = new ArrayList<>();
  private final World brokenPeer;
  private final Connection toBrokenPeer;

  /** A calm game sends most of its frames as datagrams, and a hectic one few. */
  private final int calmness = 2 + random.nextInt(20);

  private final int garbageFrame = 1 + random.nextInt(10);
  private final int oversizeFrame = 1 + random.nextInt(FRAMES);

  BadNetworkGame(int seed) {
    super(seed, new TestNetwork(GameSchema.get(), options(seed)), LossyFixture.FRAME);
    options = options(seed);
    grace = grace(seed);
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
    players.add(new Player());
    players.add(new Player());
  }

  private static Duration grace(int seed) {
    return GRACES.get(seed & 3);
  }

  /** Every sixteen seeds in a row have each combination. */
  private static WorldOptions options(int seed) {
    return WorldOptions.defaults()
        .withResumeGrace(grace(seed))
        .withLimits(
            Limits.defaults()
                .withTimeout(Duration.ofSeconds(2))
                .withMaxStringBytes(MAX_STRING_BYTES)
                .withMaxQueuedBytes((seed & 4) == 0 ? 500 : 100_000)
                .withMaxUnackedBytes((seed & 8) == 0 ? 2000 : 100_000));
  }

  @Override
  protected void move() {
    cast.playFrame(random.nextInt(calmness) == 0);
    players.forEach(this::act);
    if (cast.clock.frame == garbageFrame) {
      network.inject(brokenPeer, server, new byte[] {-1, (byte) random.nextInt()});
      brokenPeer.close();
    }
    noteSecrets();
  }

  /** One tick of the game has a value that is too large to send. */
  @Override
  protected void tick() {
    if (cast.clock.frame != oversizeFrame) {
      super.tick();
      return;
    }
    cast.clock.motto = "m".repeat(MAX_STRING_BYTES + 1);
    ReplicationException thrown = assertThrows(ReplicationException.class, super::tick);
    cast.clock.motto = "";
    assertWithMessage("nothing silent").that(thrown).hasMessageThat().contains("NetClock.motto");
    assertThat(thrown.getSuppressed()).isEmpty();
  }

  @Override
  protected void checkTick() {
    players.forEach(player -> player.witness.checkAfterTick());
  }

  private void welcome(Connection connection) {
    Player player = (Player) connection.account();
    connection.setKeepsActors(true);
    connection.setBudget(player.budget);
    cast.zone.subscribe(connection, player.zoneInterval);
  }

  private void act(Player player) {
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
      disturb(
          player.world,
          Fault.SILENT_CUT,
          Fault.CUT,
          Fault.CUT,
          Fault.OUTAGE,
          Fault.STALL,
          Fault.STALL);
    } else if (random.nextInt(5) == 0) {
      network.resume(player.world);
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

  /** A player joins late. The network stays as bad as it was. */
  @Override
  protected void windDown() {
    players.add(new Player());
  }

  @Override
  protected void checkSettled() {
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
}

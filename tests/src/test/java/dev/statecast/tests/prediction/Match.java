package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A server and a client with simulations, which tick 60 times a second on the virtual clock. */
final class Match implements AutoCloseable {
  static final Duration FRAME = Duration.ofNanos(1_000_000_000 / 60);

  /** The frames that a round trip of 150 ms takes, with the input buffer and the ticks. */
  static final int ROUND_TRIP = 17;

  final TestNetwork network;
  final World server;
  final World client;
  final Simulation onServer;
  final Simulation onClient;
  Supplier<Pad> pad = () -> Pad.REST;

  Match() {
    this(lag(150), WorldOptions.defaults());
  }

  Match(NetworkConditions conditions, WorldOptions options) {
    network = new TestNetwork(GameSchema.get(), options);
    network.setConditions(conditions);
    server = network.server();
    client = network.addClient(GameSchema.get(), options);
    onServer = Simulation.of(server, 60);
    onClient = Simulation.of(client, 60);
    onClient.input(Pad.class, () -> pad.get());
    network.settle();
  }

  static NetworkConditions lag(int roundTripMillis) {
    return NetworkConditions.perfect()
        .withDelay(Duration.ofMillis(roundTripMillis / 2))
        .withSeed(7);
  }

  /** Gives the client an actor, and plays until it predicts that. */
  <T> T own(T actor) {
    server.spawn(actor);
    server.setOwner(actor, network.connectionTo(client));
    playUntil(() -> copy(actor) != null && onClient.isPredicted(copy(actor)));
    return actor;
  }

  @SuppressWarnings("unchecked") // A replica has its original's class.
  <T> T copy(T actor) {
    return (T) client.find(server.netId(actor), Object.class);
  }

  void play(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(FRAME);
      network.tick();
    }
  }

  void playUntil(BooleanSupplier condition) {
    for (int i = 0; !condition.getAsBoolean(); i++) {
      assertWithMessage("frames played").that(i).isLessThan(2000);
      play(1);
    }
  }

  /** Presses something for one step, and plays until that has been taken. */
  void press(Pad once) {
    Supplier<Pad> before = pad;
    pad =
        () -> {
          pad = before;
          return once;
        };
    playUntil(() -> pad == before);
  }

  /** Random walking and jumping, with a serial number in each input. */
  static Supplier<Pad> randomPad(long seed) {
    Random random = new Random(seed);
    int[] serial = {0};
    return () -> new Pad(random.nextInt(3) - 1, random.nextInt(20) == 0, false, ++serial[0]);
  }

  @Override
  public void close() {
    network.close();
  }
}

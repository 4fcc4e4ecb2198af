package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/**
 * Each test is named after a limit, and plays one scene twice: under a value that is high enough,
 * and under one that is too low.
 */
class EachLimitTest {
  private static final Limits DEFAULTS = Limits.defaults();

  /** One unread frame fills a link. */
  private static final Limits SOON_FULL = DEFAULTS.withMaxQueuedBytes(1);

  private static final Duration WAIT = Duration.ofSeconds(3);
  private static final Duration LONGER = WAIT.plusMillis(200);
  private static final Duration SHORTER = WAIT.minusMillis(200);

  /** Plays under some limits, and returns why it was refused, or null. */
  private interface Scene extends Function<Limits, String> {}

  private String limit;

  @BeforeEach
  void noteTheLimit(TestInfo test) {
    limit = test.getTestMethod().orElseThrow().getName();
  }

  @Test
  void everyLimitHasATestHere() {
    List<String> limits =
        Stream.of(Limits.class.getMethods())
            .map(Method::getName)
            .filter(name -> name.startsWith("with"))
            .map(name -> Character.toLowerCase(name.charAt(4)) + name.substring(5))
            .toList();

    assertThat(limits).isNotEmpty();
    assertThat(
            Stream.of(EachLimitTest.class.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Test.class))
                .map(Method::getName))
        .containsAtLeastElementsIn(limits);
  }

  @Test
  void maxFrameBytes() {
    Scene scene =
        limits -> {
          try (Worlds worlds = new Worlds()) {
            Connection link = worlds.join(limits).connections().get(0);
            worlds.server.spawn(guestWithMotto(10_000));
            worlds.network.settle();
            return link.closeReason();
          }
        };
    assertBothSides(scene, DEFAULTS::withMaxFrameBytes, 10_100, 10_000);
  }

  @Test
  void maxClientFrameBytes() {
    Scene scene = heedlessClient(1, client -> sendChunks(client, 1, 10_000));
    assertThat(scene.apply(DEFAULTS.withMaxClientFrameBytes(10_100))).isNull();
    // The transport refuses it, and knows only the number.
    assertThat(scene.apply(DEFAULTS.withMaxClientFrameBytes(10_000)))
        .endsWith("past the limit of 10000");
  }

  @Test
  void maxCallsPerClientFrame() {
    Scene scene = heedlessClient(1, client -> sendChunks(client, 7, 0));
    assertBothSides(scene, DEFAULTS::withMaxCallsPerClientFrame, 7, 6);
  }

  @Test
  void maxClientMessagesPerSecond() {
    // Twenty frames a second, and nine events in each.
    Scene scene = heedlessClient(400, client -> sendChunks(client, 9, 0));
    assertBothSides(scene, DEFAULTS::withMaxClientMessagesPerSecond, 200, 180);
  }

  @Test
  void maxClientBytesPerSecond() {
    Scene scene = heedlessClient(400, client -> sendChunks(client, 1, 1000));
    assertBothSides(scene, DEFAULTS::withMaxClientBytesPerSecond, 21_000, 19_000);
  }

  @Test
  void maxStringBytes() {
    Scene scene = oneClient((worlds, client) -> client.spawn(guestWithMotto(100)));
    assertBothSides(scene, DEFAULTS::withMaxStringBytes, 100, 99);
  }

  @Test
  void maxCollectionSize() {
    Scene scene = oneClient((worlds, client) -> client.spawn(guestWithTiles(10)));
    assertBothSides(scene, DEFAULTS::withMaxCollectionSize, 10, 9);
  }

  @Test
  void maxNesting() {
    // A struct in a list.
    Scene scene = oneClient((worlds, client) -> client.spawn(guestWithTiles(1)));
    assertBothSides(scene, DEFAULTS::withMaxNesting, 2, 1);
  }

  @Test
  void maxActorsPerClient() {
    Scene scene =
        oneClient((worlds, client) -> Stream.generate(Guest::new).limit(3).forEach(client::spawn));
    assertBothSides(scene, DEFAULTS::withMaxActorsPerClient, 3, 2);
  }

  @Test
  void maxHeldBytesPerClient() {
    Scene scene = oneClient((worlds, client) -> client.spawn(guestWithMotto(100_000)));
    assertBothSides(scene, DEFAULTS::withMaxHeldBytesPerClient, 250_000L, 100_000L);
  }

  @Test
  void maxHeldBytes() {
    Scene scene =
        oneClient(
            (worlds, client) -> {
              worlds.join().spawn(guestWithMotto(90_000));
              client.spawn(guestWithMotto(100_000));
            });
    assertBothSides(scene, DEFAULTS::withMaxHeldBytes, 450_000L, 190_000L);
  }

  @Test
  void maxQueuedCallBytes() {
    Scene scene =
        oneClient(
            (worlds, client) -> {
              client.on(Guest.Chunk.class, (from, chunk) -> {});
              worlds.network.stall(client);
              // The first fills the link, and ten wait.
              for (int i = 0; i < 11; i++) {
                worlds.server.sendToAll(new Guest.Chunk(i, new byte[1000]));
                worlds.network.tick();
              }
              worlds.network.resume(client);
            });
    assertBothSides(scene, SOON_FULL::withMaxQueuedCallBytes, 11_000, 10_000);
  }

  @Test
  void maxQueuedBytes() {
    assertThat(framesForAStalledClient(DEFAULTS.withMaxQueuedBytes(4500))).isEqualTo(5);
    assertThat(framesForAStalledClient(DEFAULTS.withMaxQueuedBytes(4000))).isEqualTo(4);
  }

  @Test
  void maxUnackedBytes() {
    assertThat(framesForAStalledClient(DEFAULTS.withMaxUnackedBytes(4500))).isEqualTo(5);
    assertThat(framesForAStalledClient(DEFAULTS.withMaxUnackedBytes(4000))).isEqualTo(4);
  }

  @Test
  void maxTotalQueuedBytes() {
    // One client's share is half, and a frame counts twice: in the link, and as kept for a resume.
    assertThat(framesForAStalledClient(DEFAULTS.withMaxTotalQueuedBytes(18_000))).isEqualTo(5);
    assertThat(framesForAStalledClient(DEFAULTS.withMaxTotalQueuedBytes(16_000))).isEqualTo(4);
  }

  @Test
  void maxConnections() {
    assertBothSides(EachLimitTest::thirdFromOneAddress, DEFAULTS::withMaxConnections, 3, 2);
  }

  @Test
  void maxConnectionsPerAddress() {
    assertBothSides(
        EachLimitTest::thirdFromOneAddress, DEFAULTS::withMaxConnectionsPerAddress, 3, 2);
  }

  @Test
  void maxSaveBytes() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Worlds worlds = new Worlds()) {
      worlds.server.spawn(guestWithMotto(1000));
      worlds.server.saveAll(out);
    }
    byte[] save = out.toByteArray();
    try (Worlds exact = new Worlds(DEFAULTS.withMaxSaveBytes(save.length));
        Worlds small = new Worlds(DEFAULTS.withMaxSaveBytes(save.length - 1))) {
      assertThat(exact.server.load(new ByteArrayInputStream(save)).actors()).hasSize(1);
      assertThat(
              assertThrows(
                  SaveException.class, () -> small.server.load(new ByteArrayInputStream(save))))
          .hasMessageThat()
          .contains("Limits.maxSaveBytes");
    }
  }

  @Test
  void horizon() {
    Scene scene =
        oneClient(
            (worlds, client) -> {
              worlds.network.stall(client);
              worlds.server.spawn(new Guest());
              worlds.run(WAIT, worlds.server, client);
              worlds.network.resume(client);
            });
    assertBothSides(scene, SOON_FULL::withHorizon, LONGER, SHORTER);
  }

  @Test
  void timeout() {
    Scene scene = oneClient((worlds, client) -> worlds.run(WAIT, worlds.server));
    assertBothSides(scene, DEFAULTS::withTimeout, LONGER, SHORTER);
  }

  @Test
  void handshakeTimeout() {
    Scene scene =
        limits -> {
          try (Worlds worlds = new Worlds(limits)) {
            CompletableFuture<Login> login = new CompletableFuture<>();
            worlds.server.authenticate((peer, token) -> login);
            World client = worlds.stranger();
            Connection link = worlds.network.link(client, worlds.server);
            worlds.run(WAIT, worlds.server, client);
            login.complete(Login.accept("Ada"));
            worlds.network.settle();
            assertThat(link.state()).isAnyOf(Connection.State.OPEN, Connection.State.CLOSED);
            return link.closeReason();
          }
        };
    assertBothSides(scene, DEFAULTS::withHandshakeTimeout, LONGER, SHORTER);
  }

  @Test
  void callTimeout() {
    Scene scene =
        limits -> {
          try (Worlds worlds = new Worlds()) {
            int id = worlds.server.spawn(new Guest());
            World client = worlds.join(limits);
            CompletableFuture<String> failure =
                ConnectionsGuestRpc.uses(client, client.find(id, Guest.class), 0)
                    .handle((uses, e) -> e == null ? null : e.getMessage());
            worlds.run(WAIT, client);
            worlds.network.settle();
            return failure.getNow("it still waits");
          }
        };
    assertBothSides(scene, DEFAULTS::withCallTimeout, LONGER, SHORTER);
  }

  @Test
  void rejoinTimeout() {
    Scene scene =
        limits -> {
          try (Worlds worlds = new Worlds(resuming(DEFAULTS))) {
            World client = worlds.join(limits);
            Connection first = client.connections().get(0);
            worlds.network.cut(client);
            worlds.network.failDialling(client, Duration.ofSeconds(60));
            worlds.run(Duration.ofSeconds(80), worlds.server, client);
            assertThat(first.successor().state())
                .isAnyOf(Connection.State.OPEN, Connection.State.CLOSED);
            return first.successor().closeReason();
          }
        };
    assertBothSides(
        scene, DEFAULTS::withRejoinTimeout, Duration.ofSeconds(70), Duration.ofSeconds(55));
  }

  @Test
  void recallTimeout() {
    assertThat(isTakenBackFromAStalledClient(DEFAULTS.withRecallTimeout(LONGER))).isFalse();
    assertThat(isTakenBackFromAStalledClient(DEFAULTS.withRecallTimeout(SHORTER))).isTrue();
  }

  private <T> void assertBothSides(Scene scene, Function<T, Limits> with, T enough, T tooLow) {
    assertWithMessage("the refusal at %s", enough).that(scene.apply(with.apply(enough))).isNull();
    assertWithMessage("the refusal at %s", tooLow)
        .that(scene.apply(with.apply(tooLow)))
        .contains("Limits." + limit + ")");
  }

  /** The server has the limits, and what counts is why it closes its first client. */
  private static Scene oneClient(BiConsumer<Worlds, World> action) {
    return limits -> {
      try (Worlds worlds =
          new Worlds(WorldOptions.defaults().withLimits(limits).withResumeGrace(Duration.ZERO))) {
        worlds.server.accept(Guest.class);
        World client = worlds.join();
        Connection link = worlds.network.connectionTo(client);
        action.accept(worlds, client);
        worlds.network.settle();
        return link.closeReason();
      }
    };
  }

  /**
   * A client keeps to the limits that its server names, so this records the frames that one sends
   * to a server with the defaults, and sends them again 50 ms apart.
   */
  private static Scene heedlessClient(int frames, Consumer<World> eachFrame) {
    List<byte[]> messages;
    try (Worlds lenient = new Worlds()) {
      lenient.server.on(Guest.Chunk.class, (from, chunk) -> {});
      World client = lenient.join();
      messages = lenient.network.record(lenient.server);
      for (int i = 0; i < frames; i++) {
        eachFrame.accept(client);
        client.send();
        lenient.server.receive();
      }
    }
    List<byte[]> recorded = List.copyOf(messages.subList(0, frames));
    return oneClient(
        (worlds, client) -> {
          worlds.server.on(Guest.Chunk.class, (from, chunk) -> {});
          // Or it would read acknowledgements of frames that it has not sent.
          worlds.network.stall(client);
          for (byte[] message : recorded) {
            worlds.network.inject(client, worlds.server, message);
            worlds.run(Duration.ofMillis(50), worlds.server);
          }
        });
  }

  /** How many of five frames, each a little over 1,000 bytes, are sent before the link is full. */
  private static int framesForAStalledClient(Limits limits) {
    try (Worlds worlds = new Worlds(resuming(limits))) {
      World client = worlds.join();
      worlds.network.stall(client);
      List<byte[]> sent = worlds.network.record(client);
      for (int i = 0; i < 5; i++) {
        worlds.server.spawn(guestWithMotto(1000));
        worlds.network.tick();
      }
      int count = sent.size();
      worlds.network.resume(client);
      worlds.network.settle();
      assertThat(client.all(Guest.class)).hasSize(5);
      return count;
    }
  }

  private static String thirdFromOneAddress(Limits limits) {
    try (Worlds worlds = new Worlds(limits)) {
      List<Connection> links = new ArrayList<>();
      while (links.size() < 3) {
        // The test network takes a world's name for its address.
        links.add(worlds.network.link(worlds.stranger(), worlds.server));
        worlds.network.settle();
      }
      assertThat(worlds.server.connections().size()).isAtLeast(2);
      return links.get(2).closeReason();
    }
  }

  private static boolean isTakenBackFromAStalledClient(Limits limits) {
    try (Worlds worlds = new Worlds(limits)) {
      World client = worlds.join();
      Guest cart = new Guest();
      worlds.server.spawn(cart);
      worlds.server.handOver(cart, worlds.network.connectionTo(client));
      worlds.network.settle();
      worlds.network.stall(client);
      worlds.server.recall(cart);
      worlds.run(WAIT, worlds.server, client);
      return worlds.server.isMine(cart);
    }
  }

  private static WorldOptions resuming(Limits limits) {
    return WorldOptions.defaults().withLimits(limits).withResumeGrace(Duration.ofSeconds(1));
  }

  private static void sendChunks(World client, int count, int size) {
    for (int i = 0; i < count; i++) {
      client.sendToServer(new Guest.Chunk(i, new byte[size]));
    }
  }

  private static Guest guestWithMotto(int length) {
    Guest guest = new Guest();
    guest.motto = "x".repeat(length);
    return guest;
  }

  private static Guest guestWithTiles(int count) {
    Guest guest = new Guest();
    guest.tiles = Guest.tiles(count);
    return guest;
  }
}

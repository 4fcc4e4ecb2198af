package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.tests.GameSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** A Java server and its Node clients, in lock-step on a virtual clock. */
public final class NodeGame implements AutoCloseable {
  private static final long TICK_NANOS = 20_000_000;

  private final WorldSchema schema;
  private final Limits limits;
  private final String address = "mem://node-" + UUID.randomUUID();
  private final List<SteppedClient> clients = new ArrayList<>();
  private World server;
  private long nanos;

  public NodeGame(WorldSchema schema) {
    this(schema, Limits.defaults());
  }

  NodeGame(WorldSchema schema, Limits limits) {
    NodePackage.require();
    this.limits = limits;
    this.schema = schema;
    start();
  }

  /** One of the schema that this module's tests share. */
  NodeGame() {
    this(GameSchema.get());
  }

  /** A Java client of the server, which the test ticks. */
  World dial() {
    World client = new World(schema, WorldOptions.defaults().withClock(() -> nanos));
    client.connect(address);
    return client;
  }

  public World server() {
    return server;
  }

  /** A new client, which is through its handshake. */
  public SteppedClient join(Path generated) {
    SteppedClient client = new SteppedClient(generated, address, () -> nanos);
    clients.add(client);
    settle();
    return client;
  }

  SteppedClient join() {
    return join(NodeClient.SHARED_SCHEMA);
  }

  /** The server's end of a client's connection. */
  Connection connectionTo(NodeClient client) {
    int id = Integer.parseInt(client.eval("world.connectionId()"));
    return server.connections().stream().filter(each -> each.id() == id).findAny().orElseThrow();
  }

  /** Runs a script, and returns its notes once the server has answered. */
  public List<String> play(NodeClient client, String script) {
    client.run(script);
    settle();
    return client.notes();
  }

  /** Ticks often enough for a handshake, or for an answer to an answer. */
  public void settle() {
    for (int i = 0; i < 6; i++) {
      tick();
    }
  }

  void tick() {
    nanos += TICK_NANOS;
    server.tick();
    clients.forEach(SteppedClient::tick);
  }

  void tickUntil(String what, BooleanSupplier condition) {
    for (int ticks = 0; !condition.getAsBoolean(); ticks++) {
      assertWithMessage("the ticks until %s", what).that(ticks).isLessThan(3000);
      tick();
    }
  }

  /** As after a crash: the clients get no goodbye. */
  void restartServer() {
    clients.forEach(SteppedClient::cut);
    server.close();
    start();
  }

  @Override
  public void close() {
    clients.forEach(SteppedClient::close);
    server.close();
  }

  private void start() {
    server =
        new World(
            schema,
            WorldOptions.defaults()
                .withLimits(limits)
                .withClock(() -> nanos)
                .withResumeGrace(Duration.ofSeconds(10)));
    server.listen(address);
  }
}

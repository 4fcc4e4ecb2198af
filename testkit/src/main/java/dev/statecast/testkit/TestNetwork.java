package dev.statecast.testkit;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.internal.probe.Probe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A server and its clients in one thread, on a virtual clock. Nothing moves between its calls, so a
 * test gives the same result every time. Failed checks throw {@link AssertionError}.
 */
public final class TestNetwork implements AutoCloseable {
  private static final Duration SETTLE_STEP = Duration.ofMillis(10);
  private static final int MAX_SETTLE_TICKS = 10_000;

  /** An actor with a timer is ahead for ever, which must not keep a network from settling. */
  private static final int PREDICTION_TICKS = 200;

  private static final int MAX_DIFFERENCES_SHOWN = 20;

  private final Map<World, Node> nodes = new LinkedHashMap<>();
  private final Medium medium = new Medium();
  private final List<World> clients = new ArrayList<>();
  private final WorldSchema schema;
  private final World server;

  /** A server with no clients yet. */
  public TestNetwork(WorldSchema schema) {
    this(schema, WorldOptions.defaults());
  }

  /** A server with these options, but for the clock and the conditions, and no clients yet. */
  public TestNetwork(WorldSchema schema, WorldOptions serverOptions) {
    this.schema = schema;
    server = addWorld("the server", schema, serverOptions);
  }

  /** A server and clients that have dialled it. Their connections open in the first ticks. */
  public TestNetwork(WorldSchema schema, int clientCount) {
    this(schema);
    for (int i = 0; i < clientCount; i++) {
      addClient();
    }
  }

  /** The server. */
  public World server() {
    return server;
  }

  /** A client, counting from 0 in the order in which they were added. */
  public World client(int index) {
    return clients.get(index);
  }

  /** The clients, oldest first. A copy. */
  public List<World> clients() {
    return List.copyOf(clients);
  }

  /** Adds a world that dials the server. Its connection opens in the next ticks. */
  public World addClient() {
    return addClient(schema, WorldOptions.defaults());
  }

  /** Adds a client with its own schema and options. */
  public World addClient(WorldSchema clientSchema, WorldOptions options) {
    World client = addWorld("client " + clients.size(), clientSchema, options);
    clients.add(client);
    link(client, server);
    return client;
  }

  /**
   * Adds a world that is linked to no other yet.
   *
   * @param name what failures call it
   * @param options its options, but for the clock and the conditions
   */
  public World addWorld(String name, WorldSchema worldSchema, WorldOptions options) {
    String address = TestTransport.SCHEME + "://world" + nodes.size();
    Node node = new Node(name, address, worldSchema, options, medium);
    nodes.put(node.world, node);
    return node.world;
  }

  /** Has one world dial another, and returns the dialler's connection. */
  public Connection link(World dialler, World listener) {
    return node(dialler).world.connect(address(listener));
  }

  /** The address at which the other worlds of this network can dial a world. */
  public String address(World world) {
    return node(world).address;
  }

  /** The server's open connection to a client, as for {@link World#setOwner}. */
  public Connection connectionTo(World client) {
    return connection(server, client);
  }

  /**
   * One world's newest open connection to another.
   *
   * @throws IllegalStateException if there is none
   */
  public Connection connection(World from, World to) {
    List<Connection> connections = node(from).world.connections();
    for (int i = connections.size() - 1; i >= 0; i--) {
      TestLink link = Node.linkOf(connections.get(i));
      if (link != null && link.remote == node(to)) {
        return connections.get(i);
      }
    }
    throw new IllegalStateException(
        node(from).name + " has no open connection to " + node(to).name + "; call settle() first");
  }

  /**
   * Ticks each world that is not closed, in the order in which they were added, so on a perfect
   * network a client has a change in the tick in which the server sends it. The clock stands still.
   *
   * @throws ReplicationException once all have ticked, if one of them had an {@linkplain
   *     World#onError error}, even one that a callback has heard of
   */
  public void tick() {
    ReplicationException failure = null;
    for (Node node : List.copyOf(nodes.values())) {
      try {
        node.tick();
      } catch (ReplicationException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Moves the clock of every world on. Ticks none. */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the clock cannot go back: " + time);
    }
    medium.nanos += time.toNanos();
  }

  /**
   * Ticks, 10 ms apart, until nothing is in flight or waiting on an interval, and each link that
   * was cut has been replaced or given up. What a stalled world has yet to read does not count. For
   * up to two seconds it also waits until no predicted actor is ahead of its authority.
   *
   * @throws AssertionError if that has not happened after 10,000 ticks
   */
  public void settle() {
    List<String> busy = List.of();
    for (int ticks = 0; ticks < MAX_SETTLE_TICKS; ticks++) {
      nodes.values().forEach(node -> node.wasActive = false);
      tick();
      boolean waitsForSteps = ticks < PREDICTION_TICKS;
      busy =
          nodes.values().stream()
              .filter(node -> node.wasActive || node.hasWork() || (waitsForSteps && node.isAhead()))
              .map(node -> node.name)
              .toList();
      if (busy.isEmpty()) {
        return;
      }
      advance(SETTLE_STEP);
    }
    throw new AssertionError(
        "the network has not settled after " + MAX_SETTLE_TICKS + " ticks; still busy: " + busy);
  }

  /**
   * Puts every link under these conditions from now on. What is in flight keeps its time of
   * arrival. A network starts out {@linkplain NetworkConditions#perfect perfect}.
   */
  public void setConditions(NetworkConditions conditions) {
    medium.simulator.change(conditions);
  }

  /**
   * Whether every link has datagrams of up to 1,200 bytes beside its stream, as {@code quic://}
   * does. A network starts without.
   */
  public void setDatagrams(boolean available) {
    medium.hasDatagrams = available;
  }

  /** Stops a world from reading. It still ticks and sends, and what it is sent queues up. */
  public void stall(World world) {
    node(world).stalled = true;
  }

  /** Lets a stalled world read again. */
  public void resume(World world) {
    node(world).stalled = false;
  }

  /** Breaks all of a world's links, with no goodbye. What was in flight is lost. */
  public void cut(World world) {
    node(world).links.forEach(TestLink::cut);
  }

  /** Breaks the links between two worlds, as {@link #cut(World)} does. */
  public void cut(World one, World other) {
    linksBetween(one, other).forEach(TestLink::cut);
  }

  /** Breaks all of a world's links so that neither end is told. Only a timeout finds it out. */
  public void cutSilently(World world) {
    node(world).links.forEach(TestLink::cutSilently);
  }

  /** Breaks the links between two worlds, as {@link #cutSilently(World)} does. */
  public void cutSilently(World one, World other) {
    linksBetween(one, other).forEach(TestLink::cutSilently);
  }

  /**
   * Makes dialling to and from a world fail for a time from now. The links that it has go on, so an
   * outage is this and a cut.
   */
  public void failDialling(World world, Duration time) {
    node(world).offlineUntilNanos = medium.nanos + time.toNanos();
  }

  /**
   * A list that gains each message that is sent to a world from now on. The caller may clear it.
   */
  public List<byte[]> record(World receiver) {
    List<byte[]> messages = new ArrayList<>();
    node(receiver).recordings.add(messages);
    return messages;
  }

  /** Puts any bytes on an open link as one message, as a broken peer might. */
  public void inject(World from, World to, byte[] message) {
    Probe.link(connection(from, to)).send(message, 0, message.length);
  }

  /**
   * Checks that each world has exactly the replicas that it should see, and that their fields hold
   * what each property's condition lets them. A reference to an actor out of sight should be null.
   * It ticks nothing, so {@link #settle} first.
   *
   * <p>Between different schemas it compares what both know. A frozen property is compared only if
   * this network made the tick of its first send.
   *
   * @throws AssertionError with the actor, the property and both values of each difference
   */
  public void assertConverged() {
    List<String> differences = Convergence.differences(nodes.values());
    int count = differences.size();
    if (count > 0) {
      throw new AssertionError(
          (count == 1 ? "1 difference:\n  " : count + " differences:\n  ")
              + String.join("\n  ", differences.subList(0, Math.min(count, MAX_DIFFERENCES_SHOWN)))
              + (count > MAX_DIFFERENCES_SHOWN ? "\n  ..." : ""));
    }
  }

  /** Closes every world. */
  @Override
  public void close() {
    nodes.keySet().forEach(World::close);
  }

  private List<TestLink> linksBetween(World one, World other) {
    Node remote = node(other);
    return node(one).links.stream().filter(link -> link.remote == remote).toList();
  }

  private Node node(World world) {
    Node node = nodes.get(world);
    if (node == null) {
      throw new IllegalArgumentException("the world is not in this network; use addWorld");
    }
    return node;
  }
}

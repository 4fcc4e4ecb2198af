package dev.statecast.tests.cluster;

import dev.statecast.Cluster;
import dev.statecast.ClusterPlan;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Servers 1 (west), 2 (south-east) and 3 (north-east), which meet at the origin. */
final class ThreeServers implements AutoCloseable {
  static final String SECRET = "not for clients to know";
  static final double CELL = 10;

  /** A little over the default grace, in milliseconds. */
  static final int PAST_GRACE = 5100;

  private static final double FAR = Double.POSITIVE_INFINITY;

  final TestNetwork network;
  final ClusterPlan plan;
  final List<String> warnings = new ArrayList<>();

  private final WorldOptions options;
  private final Map<Integer, World> servers = new TreeMap<>();
  private final Map<Integer, Cluster> clusters = new TreeMap<>();
  private final Map<Integer, String> addresses = new TreeMap<>();
  private int clientCount;

  ThreeServers() {
    this(WorldOptions.defaults());
  }

  ThreeServers(WorldOptions options) {
    this.options = options;
    network = new TestNetwork(GameSchema.get());
    for (int id = 1; id <= 3; id++) {
      servers.put(id, addServer(id));
      addresses.put(id, network.address(server(id)));
    }
    plan = plan(SECRET, addresses);
    servers.forEach((id, server) -> clusters.put(id, server.join(plan)));
    network.settle();
  }

  static ClusterPlan plan(String secret, Map<Integer, String> addresses) {
    ClusterPlan plan = ClusterPlan.withSecret(secret);
    for (int id : addresses.keySet()) {
      plan = plan.withServer(id, addresses.get(id));
    }
    return plan.withRegion(1, "land", -FAR, -FAR, 0, FAR)
        .withRegion(2, "land", 0, -FAR, FAR, 0)
        .withRegion(3, "land", 0, 0, FAR, FAR);
  }

  static Grid land(World world) {
    return world.grid("land", CELL);
  }

  static void walk(World world, Rover rover, double x, double y) {
    rover.x = x;
    rover.y = y;
    land(world).place(rover, x, y);
  }

  World server(int id) {
    return servers.get(id);
  }

  Cluster cluster(int id) {
    return clusters.get(id);
  }

  Map<Integer, String> addresses() {
    return addresses;
  }

  List<World> servers() {
    return List.copyOf(servers.values());
  }

  Rover spawn(int server, double x, double y) {
    Rover rover = new Rover();
    server(server).spawn(rover);
    walk(server(server), rover, x, y);
    return rover;
  }

  /** A client that logs in at one server, and sees all within a radius of the origin. */
  World addClient(int server, double radius) {
    World client = addClient(server);
    network.settle();
    land(server(server)).view(network.connection(server(server), client), 0, 0, radius);
    network.settle();
    return client;
  }

  World addClient(int server) {
    World client =
        network.addWorld("client " + clientCount++, GameSchema.get(), WorldOptions.defaults());
    client.connect(addresses.get(server), "token");
    return client;
  }

  /** The ids of the servers that write an actor. */
  List<Integer> authoritiesOf(int netId) {
    return servers.keySet().stream()
        .filter(
            id -> {
              Object actor = server(id).find(netId, Object.class);
              return actor != null && server(id).isMine(actor);
            })
        .toList();
  }

  /** Holds a server's frames to a client back, until the result's budget is set to 0. */
  Connection holdBack(int server, World client) {
    Connection connection = network.connection(server(server), client);
    client.on(Rover.Radio.class, (from, radio) -> {});
    connection.setBudget(1);
    server(server).send(connection, new Rover.Radio("x".repeat(100)));
    run(20);
    return connection;
  }

  /** Ends the link between two worlds, and keeps the second from dialling or being dialled. */
  void part(World one, World other, int millis) {
    network.cut(one, other);
    network.failDialling(other, Duration.ofMillis(millis));
  }

  /** Ends a server with no goodbye. */
  void kill(int id) {
    World dead = servers.remove(id);
    network.cut(dead);
    dead.close();
  }

  /** Starts a server in a dead one's place, and ticks until it is ready. */
  World replace(int id) {
    World next = addServer(id);
    next.listen(addresses.get(id));
    servers.put(id, next);
    clusters.put(id, next.join(plan));
    while (!cluster(id).isReady()) {
      run(10);
    }
    return next;
  }

  void run(int millis) {
    for (int time = 0; time < millis; time += 10) {
      network.advance(Duration.ofMillis(10));
      network.tick();
    }
  }

  void assertConverges() {
    run(2000);
    network.settle();
    network.assertConverged();
  }

  @Override
  public void close() {
    network.close();
  }

  private World addServer(int id) {
    World server = network.addWorld("server " + id, GameSchema.get(), options.withConnectionId(id));
    server.onWarning(warnings::add);
    return server;
  }
}

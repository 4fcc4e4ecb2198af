package dev.statecast.benchmarks;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.goals.Markdown;
import dev.statecast.benchmarks.workload.Actor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@link ViewAge}'s game on the real clock, through running gateways, all at the same time. The
 * delay and the loss are those of the network that leads to them.
 */
final class GatewayViewAge implements AutoCloseable {
  private static final int ACTORS = 20;
  private static final int CLIENTS = 10;
  private static final int FRAME_MILLIS = 50;
  private static final long REST_NANOS = 1_000_000;
  private static final int WARM_UP_MILLIS = 15_000;
  private static final int MEASURED_MILLIS = 120_000;

  private final String address;
  private final World server = new World(GameSchema.get());
  private final List<Actor> actors = Stream.generate(Actor::new).limit(ACTORS).toList();
  private final List<World> clients = new ArrayList<>();
  private final List<Connection> connections = new ArrayList<>();
  private final IntStream.Builder ages = IntStream.builder();

  private GatewayViewAge(String serverPort, String clientPort) {
    address = clientPort;
    String name = "#" + UUID.randomUUID();
    actors.forEach(server::spawn);
    server.listen(serverPort + name);
    for (int i = 0; i < CLIENTS; i++) {
      World client = new World(GameSchema.get());
      clients.add(client);
      connections.add(client.connect(clientPort + name));
    }
  }

  /** The arguments are each gateway's addresses, for servers and for clients. */
  static void run(List<String> arguments) {
    if (arguments.isEmpty() || arguments.size() % 2 != 0) {
      throw new IllegalArgumentException("give each gateway's addresses for servers and clients");
    }
    List<GatewayViewAge> routes = new ArrayList<>();
    try {
      for (int i = 0; i < arguments.size(); i += 2) {
        routes.add(new GatewayViewAge(arguments.get(i), arguments.get(i + 1)));
      }
      play(routes);
      Markdown table =
          new Markdown(1, "clients at", "mean ms", "median ms", "p95 ms", "p99 ms", "max ms");
      routes.forEach(route -> route.addRow(table));
      System.out.print(table);
    } finally {
      routes.forEach(GatewayViewAge::close);
    }
  }

  @Override
  public void close() {
    clients.forEach(World::close);
    server.close();
  }

  private static void play(List<GatewayViewAge> routes) {
    long start = System.nanoTime();
    int frame = -1;
    for (int now = 0; now < WARM_UP_MILLIS + MEASURED_MILLIS; ) {
      for (GatewayViewAge route : routes) {
        if (now / FRAME_MILLIS != frame) {
          route.sendFrame(now);
        }
        route.look(now);
      }
      frame = now / FRAME_MILLIS;
      LockSupport.parkNanos(REST_NANOS);
      now = (int) ((System.nanoTime() - start) / 1_000_000);
    }
  }

  private void sendFrame(int now) {
    ViewAge.move(actors, now);
    server.tick();
  }

  private void look(int now) {
    for (int i = 0; i < CLIENTS; i++) {
      World client = clients.get(i);
      client.tick();
      if (now >= WARM_UP_MILLIS) {
        Actor replica = client.find(server.netId(actors.get(0)), Actor.class);
        String reason = connections.get(i).closeReason();
        if (replica == null || reason != null) {
          throw new IllegalStateException("a client of " + address + " has no view: " + reason);
        }
        ages.add(now - (int) replica.x);
      }
    }
  }

  private void addRow(Markdown table) {
    int[] sorted = ages.build().sorted().toArray();
    table.add(
        address,
        number(Arrays.stream(sorted).average().orElseThrow(), 0),
        number(sorted[sorted.length / 2], 0),
        number(sorted[sorted.length / 100 * 95], 0),
        number(sorted[sorted.length / 100 * 99], 0),
        number(sorted[sorted.length - 1], 0));
  }
}

package dev.statecast.tests.interest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A server with the open clients {@code a} and {@code b}. Every test must end converged. */
abstract class TwoClients {
  static final int FRAME_MILLIS = 10;

  final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  final World server = network.server();
  final World a = network.client(0);
  final World b = network.client(1);
  final Connection toA;
  final Connection toB;

  TwoClients() {
    network.settle();
    toA = network.connectionTo(a);
    toB = network.connectionTo(b);
  }

  @AfterEach
  void converges() {
    try (network) {
      network.settle();
      network.assertConverged();
    }
  }

  /** Ticks once, a frame later. */
  void frame() {
    network.advance(Duration.ofMillis(FRAME_MILLIS));
    network.tick();
  }

  InterestUnit spawn(String name) {
    return spawn(name, server.global());
  }

  InterestUnit spawn(String name, Channel channel) {
    InterestUnit unit = InterestUnit.named(name);
    server.spawn(unit, channel);
    return unit;
  }

  Channel channel(String name, Connection subscriber, int intervalMillis) {
    Channel channel = server.channel(name);
    channel.subscribe(subscriber, intervalMillis);
    return channel;
  }

  /** A world's replica of one of the server's actors, or null. */
  InterestUnit on(World world, InterestUnit unit) {
    return world.find(server.netId(unit), InterestUnit.class);
  }

  static List<String> names(World world) {
    return world.all(InterestUnit.class).stream().map(unit -> unit.name).toList();
  }

  /** A list that gains a line for each replica that comes or goes. */
  static List<String> lifecycle(World world) {
    List<String> log = new ArrayList<>();
    world.onSpawn(InterestUnit.class, unit -> log.add(unit.name + " came"));
    world.onDespawn(InterestUnit.class, (unit, reason) -> log.add(unit.name + " " + reason));
    return log;
  }

  /** Recorded messages with one character for each byte. */
  static String text(List<byte[]> messages) {
    return messages.stream()
        .map(bytes -> new String(bytes, ISO_8859_1))
        .collect(Collectors.joining());
  }
}

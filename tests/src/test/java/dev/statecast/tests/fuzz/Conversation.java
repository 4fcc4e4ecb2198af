package dev.statecast.tests.fuzz;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.generated.EventType;
import dev.statecast.generated.Procedure;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.testkit.TestNetwork;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Records what a real server and client say, and says such things to a world of either kind. */
final class Conversation {
  private static final URI ADDRESS = URI.create("mem://fuzz");
  private static final int MAX_MESSAGE_BYTES = 1 << 27;
  private static final WorldOptions OPTIONS =
      WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(1)).withClock(() -> 0);

  static final WorldSchema SCHEMA =
      new Locked(Map.of(1, FuzzShoutEventType.TYPE), Map.of(1, FuzzActorRpc.ASK_RPC));

  /** It differs, so that the handshake has a description. */
  static final WorldSchema OLDER_SCHEMA = new Locked(Map.of(), Map.of());

  private static final class Locked extends WorldSchema {
    Locked(Map<Integer, EventType<?>> events, Map<Integer, Procedure<?>> procedures) {
      super("Game", /* locked= */ true, Map.of(1, FuzzActorReplicator.get()), events, procedures);
    }

    @Override
    protected InputStream openDescriptorSet() {
      return null;
    }
  }

  private Conversation() {}

  /** The messages that one side of a short game is sent, by a peer with some schema. */
  static List<byte[]> record(boolean toServer, WorldSchema peerSchema) {
    try (TestNetwork network = new TestNetwork(toServer ? SCHEMA : peerSchema, OPTIONS)) {
      World server = network.server();
      FuzzActor hero = prepareServer(server);
      List<byte[]> toTheServer = network.record(server);
      World client = network.addClient(toServer ? peerSchema : SCHEMA, OPTIONS);
      List<byte[]> toTheClient = network.record(prepare(client));
      network.settle();
      World speaker = toServer ? client : server;
      FuzzActor parent = new FuzzActor();
      FuzzActor child = new FuzzActor();
      speaker.spawn(parent);
      speaker.spawn(child);
      speaker.setParent(child, parent);
      for (int frame = 0; frame < 2; frame++) {
        parent.change(child);
        network.settle();
      }
      if (peerSchema == SCHEMA) {
        speaker.send(speaker.connections().get(0), new FuzzActor.Shout("hey", parent.plan));
        FuzzActor copy = client.find(server.netId(hero), FuzzActor.class);
        var unusedAnswer = FuzzActorRpc.ask(client, copy, List.of(1, 2), copy);
        var unusedGrant = client.connections().get(0).requestSubscription("zone", 0);
        network.settle();
      }
      server.handOver(hero, network.connectionTo(client));
      speaker.despawn(child);
      network.settle();
      return List.copyOf(toServer ? toTheServer : toTheClient);
    }
  }

  /** Returns how many actors the server has had at most. Whatever it is sent, it must not throw. */
  static int tellServer(List<byte[]> messages) {
    try (World server = new World(SCHEMA, OPTIONS);
        MemoryTransport transport = new MemoryTransport()) {
      prepareServer(server);
      server.listen(ADDRESS.toString());
      return tell(server, transport.connect(ADDRESS, MAX_MESSAGE_BYTES), messages);
    }
  }

  /** Returns how many actors the client has had at most. */
  static int tellClient(List<byte[]> messages) throws IOException {
    try (World client = prepare(new World(SCHEMA, OPTIONS));
        MemoryTransport transport = new MemoryTransport();
        Acceptor acceptor = transport.listen(ADDRESS, MAX_MESSAGE_BYTES)) {
      client.connect(ADDRESS.toString());
      return tell(client, acceptor.poll(), messages);
    }
  }

  private static int tell(World world, Link link, List<byte[]> messages) {
    int mostActors = 0;
    try (link) {
      for (byte[] message : messages) {
        link.send(message, 0, message.length);
        world.tick();
        mostActors = Math.max(mostActors, world.all(Object.class).size());
      }
    }
    world.tick();
    return mostActors;
  }

  private static FuzzActor prepareServer(World server) {
    FuzzActor hero = new FuzzActor();
    prepare(server).spawn(hero);
    server.accept(FuzzActor.class);
    server.channel("zone").add(hero);
    server.onSubscriptionRequest((connection, channel) -> true);
    server.onConnection(connection -> server.setOwner(hero, connection));
    return hero;
  }

  private static World prepare(World world) {
    world.onWarning(warning -> {});
    return world;
  }
}

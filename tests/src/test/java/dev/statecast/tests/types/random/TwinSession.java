package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.tests.node.SteppedClient;
import dev.statecast.tests.random.RandomGame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A Java client and a Node client in the very same position, compared after every tick. An actor
 * has one owner, so each client has its own server, and the two servers share their actors.
 */
public final class TwinSession implements AutoCloseable {
  private static final long TICK_NANOS = 20_000_000;
  private static final List<String> CHANNELS = List.of("north", "south", "west");

  private final WorldSchema clientSchema;
  private final Path typeScript;
  private final Random random;
  private final List<Object> actors = new ArrayList<>();
  private final RandomEdits edits;
  private final List<World> servers;
  private final World java;
  private final List<String> heardInJava = new ArrayList<>();
  private final Map<String, Object> gone = new HashMap<>();
  private final Map<Integer, Integer> lives = new HashMap<>();
  private SteppedClient node;
  private long nanos;

  private TwinSession(WorldSchema ofServer, WorldSchema ofClient, Path typeScript, long seed) {
    clientSchema = ofClient;
    this.typeScript = typeScript;
    // The first values of small seeds are alike.
    random = new Random(new Random(seed).nextLong());
    edits = new RandomEdits(random, actors);
    servers = List.of(newWorld(ofServer), newWorld(ofServer));
    servers.forEach(server -> server.onWarning(ofAnUnspawnedActor -> {}));
    java = newWorld(ofClient);
  }

  /** The clients join late, and send back the random values that they are sent. */
  static void play(CompiledProgram program, long seed) throws ReflectiveOperationException {
    program.onChange(change -> {});
    try (TwinSession twins =
        new TwinSession(program.schema, program.schema, program.typeScript, seed)) {
      for (String name : List.of("Veiled", "Veiled", "Veiled", "Diary", "Badge", "Badge")) {
        twins.actors.add(JavaType.of(program.load(name)).construct());
      }
      JavaType.of(program.badgeClass).slots().get(0).set(twins.actors.get(4), 1);
      program.actorClasses.forEach(type -> twins.actors.add(JavaType.of(type).construct()));
      twins.join(twins.random.nextInt(30));
      twins.playWithEchoes(program.load("Echo"));
    }
  }

  /**
   * Plays on a server of another build, with one actor of each class. Returns the reason for which
   * both clients were refused, or null.
   */
  public static String play(
      WorldSchema ofServer, WorldSchema ofClient, Path typeScript, int ticks) {
    try (TwinSession twins = new TwinSession(ofServer, ofClient, typeScript, ticks)) {
      ofServer.classes().forEach(type -> twins.actors.add(blank(type)));
      ofClient.classes().forEach(twins::startBlank);
      twins.java.onWarning(skipped -> {});
      String refusal = twins.join(3).closeReason();
      assertThat(twins.node.eval("connection.closeReason()")).isEqualTo(String.valueOf(refusal));
      for (int tick = 0; refusal == null && tick < ticks; tick++) {
        twins.change();
        twins.changeView();
        twins.tick();
      }
      return refusal;
    }
  }

  @Override
  public void close() {
    if (node != null) {
      node.close();
    }
    java.close();
    servers.forEach(World::close);
  }

  private World newWorld(WorldSchema schema) {
    return new World(schema, WorldOptions.defaults().withClock(() -> nanos));
  }

  /** TypeScript has no initializers, which would show in a property that the server lacks. */
  private <T> void startBlank(Class<T> type) {
    java.factory(type, () -> type.cast(blank(type)));
  }

  private static Object blank(Class<?> type) {
    Object actor = JavaType.of(type).construct();
    JavaType.of(type).slots().forEach(slot -> slot.set(actor, slot.type().zero()));
    return actor;
  }

  private Connection join(int afterTicks) {
    for (int tick = 0; tick < afterTicks; tick++) {
      change();
      servers.forEach(World::tick);
    }
    java.onSpawn(Object.class, actor -> heardInJava.add(java.netId(actor) + " came"));
    java.onDespawn(
        Object.class,
        (actor, why) -> {
          int netId = java.netId(actor);
          heardInJava.add(netId + " " + why);
          gone.put(netId + "." + lives.merge(netId, 1, Integer::sum), actor);
        });
    Connection connection = java.connect(listen(servers.get(0)));
    node = new SteppedClient(typeScript, listen(servers.get(1)), () -> nanos);
    node.run(
        """
        watcher = watchChanges();
        world.onSpawn(Object, (actor) => note(world.netId(actor), "came"));
        world.onDespawn(Object, (actor, why) => note(world.netId(actor), why));
        """);
    for (int i = 0; i < 6; i++) {
      servers.forEach(World::tick);
      java.tick();
      node.tick();
    }
    return connection;
  }

  private void playWithEchoes(Class<?> echo) {
    List<String> echoes = new ArrayList<>();
    java.on(echo, (from, event) -> java.sendToServer(event));
    node.run("world.on(Echo, (from, event) => world.sendToServer(event))");
    for (World server : servers) {
      Portrait portrait = Portrait.ofReplicas(server::netId);
      server.on(echo, (from, event) -> echoes.add(portrait.of(JavaType.of(echo), event)));
    }
    for (int tick = 0; tick < 150; tick++) {
      change();
      changeView();
      if (random.nextInt(5) == 0) {
        Object event = edits.values.some(JavaType.of(echo), 0);
        servers.forEach(server -> server.sendToAll(event));
        tick();
        tick();
        assertThat(echoes).hasSize(2);
        assertWithMessage("what Node sent back").that(echoes.get(1)).isEqualTo(echoes.get(0));
        echoes.clear();
      } else {
        tick();
      }
    }
  }

  private static String listen(World server) {
    return server.listen("mem://twin-" + UUID.randomUUID());
  }

  private void tick() {
    nanos += TICK_NANOS;
    servers.forEach(World::tick);
    java.tick();
    node.tick();
    NodeReplica.assertSame(node, java, clientSchema, gone);
    node.run("watcher.checkNothingUnheard()");
    assertWithMessage("the callbacks").that(node.notes()).containsExactlyElementsIn(heardInJava);
    heardInJava.clear();
  }

  private void change() {
    for (int i = random.nextInt(20); i > 0; i--) {
      Object actor = pick(actors);
      // A badge's rank is its place in the sets that hold it.
      if (!(actor instanceof Comparable)) {
        edits.editOneProperty(actor);
      }
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      servers.forEach(moveOf(pick(actors), pick(CHANNELS)));
    }
  }

  private Consumer<World> moveOf(Object actor, String channel) {
    World first = servers.get(0);
    Object other = pick(actors);
    boolean yes = random.nextBoolean();
    if (!first.isMine(actor)) {
      return server -> server.spawn(actor, yes ? server.global() : server.channel(channel));
    }
    int choice = random.nextInt(9);
    if (choice == 0) {
      return server -> server.despawn(actor);
    } else if (choice == 1) {
      boolean adopts = yes && first.isMine(other) && !isWithin(other, actor);
      return server -> server.setParent(actor, adopts ? other : null);
    } else if (first.parent(actor) != null) {
      return server -> {};
    }
    return switch (choice) {
      case 2 -> server -> server.move(actor, server.channel(channel));
      case 3 -> server -> server.channel(channel).add(actor);
      case 4 -> server -> server.channel(channel).remove(actor);
      default -> server -> server.setOwner(actor, yes ? clientOf(server) : null);
    };
  }

  private boolean isWithin(Object actor, Object ancestor) {
    return actor != null
        && (actor.equals(ancestor) || isWithin(servers.get(0).parent(actor), ancestor));
  }

  private void changeView() {
    String name = pick(CHANNELS);
    Object hidden = pick(actors);
    int intervalMillis = random.nextInt(3) * 50;
    int choice = random.nextInt(16);
    for (World server : servers) {
      Connection client = clientOf(server);
      switch (choice) {
        case 0, 1, 2 -> server.channel(name).subscribe(client, intervalMillis);
        case 3 -> server.channel(name).unsubscribe(client);
        case 4 -> client.setFilter(actor -> !actor.equals(hidden));
        default -> {}
      }
    }
  }

  private static Connection clientOf(World server) {
    return server.connections().stream().findFirst().orElse(null);
  }

  private <T> T pick(List<T> options) {
    return RandomGame.pick(random, options);
  }
}

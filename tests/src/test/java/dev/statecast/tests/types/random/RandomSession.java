package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Maps;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.node.SteppedClient;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;

/**
 * A server whose actors change, come, go and change owner, and clients that stall and join late. An
 * owner hears of its actors through two channels, so its deltas overlap. Each client has either
 * encoding, or runs in Node and is held to the same values.
 */
final class RandomSession implements AutoCloseable {
  private static final int TICKS = 120;
  private static final int CLIENTS = 3;
  private static final int ACTORS = 8;
  private static final int BADGES = 4;

  private static final class Client {
    /** One of these two is null. */
    World world;

    SteppedClient node;
    Connection atServer;
    int stalledUntil;
  }

  private final CompiledProgram program;
  private final Random random;
  private final World server;
  private final String address;
  private final List<Client> clients = new ArrayList<>();
  private final ChangeWatcher watcher = new ChangeWatcher();

  /** In the world or not: references point at both kinds. */
  private final List<Object> actors = new ArrayList<>();

  private final RandomEdits edits;
  private int ranks;
  private boolean hasNode;

  RandomSession(CompiledProgram program, long seed) throws ReflectiveOperationException {
    this.program = program;
    random = new Random(seed);
    edits = new RandomEdits(random, actors);
    program.onChange(watcher::heard);
    server = newWorld(/* packs= */ true);
    address = server.listen("mem://random-" + UUID.randomUUID());
    for (int i = 0; i < ACTORS; i++) {
      actors.add(JavaType.of(pick(program.actorClasses)).construct());
    }
    for (int i = 0; i < BADGES; i++) {
      actors.add(JavaType.of(program.badgeClass).construct());
      edit(actors.get(actors.size() - 1));
    }
  }

  /** Has every other client run in Node. */
  void playWithNode() {
    hasNode = true;
    play();
  }

  void play() {
    join();
    for (int tick = 0; tick < TICKS; tick++) {
      for (int i = random.nextInt(30); i > 0; i--) {
        edit(pick(actors));
      }
      changeCast(pick(actors));
      server.tick();
      for (Client client : clients) {
        if (random.nextInt(12) == 0) {
          client.stalledUntil = tick + random.nextInt(25);
        }
        if (client.stalledUntil <= tick) {
          tick(client);
        }
      }
      if (clients.size() < CLIENTS && random.nextInt(40) == 0) {
        join();
      }
      if (random.nextInt(15) == 0) {
        settleAndCompare(pick(clients));
      }
    }
    join();
    clients.forEach(this::settleAndCompare);
  }

  @Override
  public void close() {
    for (Client client : clients) {
      if (client.node != null) {
        client.node.close();
      } else {
        client.world.close();
      }
    }
    server.close();
  }

  /** Any unread frame makes a link full, so that a stalled client is sent one catch-up delta. */
  private World newWorld(boolean packs) {
    return new World(
        program.schema,
        WorldOptions.defaults()
            .withClock(() -> 0)
            .withPackedEncoding(packs)
            .withLimits(Limits.defaults().withMaxQueuedBytes(1)));
  }

  private void join() {
    Client client = new Client();
    if (hasNode && clients.size() % 2 == 0) {
      client.node = new SteppedClient(program.typeScript, address, () -> 0);
      client.node.run("watcher = watchChanges()");
    } else {
      client.world = newWorld(/* packs= */ random.nextBoolean());
      client.world.connect(address);
    }
    clients.add(client);
    for (int i = 0; i < 5; i++) {
      tick(client);
      server.tick();
    }
    client.atServer = server.connections().get(clients.size() - 1);
  }

  /** A badge's new rank moves it in every set and map, which ends as if it was put back there. */
  private void edit(Object actor) {
    if (!program.badgeClass.isInstance(actor)) {
      edits.editOneProperty(actor);
    } else if (ranks < BADGES || random.nextInt(8) == 0) {
      ranks++;
      JavaType.of(program.badgeClass)
          .slots()
          .get(0)
          .set(actor, random.nextBoolean() ? ranks : -ranks);
      actors.forEach(Rehashing::ofActor);
    }
  }

  private void changeCast(Object actor) {
    if (!server.isMine(actor)) {
      server.spawn(actor);
    } else if (random.nextInt(6) == 0) {
      server.despawn(actor);
    } else if (random.nextBoolean()) {
      server.setOwner(actor, random.nextInt(4) == 0 ? null : pick(clients).atServer);
    }
  }

  private void tick(Client client) {
    if (client.node != null) {
      client.node.tick();
      client.node.run("watcher.checkNothingUnheard()");
    } else {
      client.world.tick();
      client.world.all(Object.class).forEach(watcher::checkNothingUnheard);
    }
  }

  /** By their NetIds. Those of a Node client are copies, which refer to the server's actors. */
  private Map<Integer, Object> replicasOf(Client client) {
    return client.node != null
        ? Maps.transformValues(
            NodeReplica.allOf(client.node, program.schema, server, Map.of()), NodeReplica::copy)
        : Maps.uniqueIndex(client.world.all(Object.class), client.world::netId);
  }

  private void settleAndCompare(Client client) {
    tick(client);
    server.tick();
    tick(client);
    List<Object> originals = server.all(Object.class);
    Map<Integer, Object> replicas = replicasOf(client);
    assertWithMessage("replicas").that(replicas).hasSize(originals.size());
    Portrait sent = Portrait.ofOriginals(server::netId);
    Portrait received = Portrait.ofReplicas((client.node != null ? server : client.world)::netId);
    for (Object original : originals) {
      Object replica = original.getClass().cast(replicas.get(server.netId(original)));
      boolean owned = client.atServer.equals(server.owner(original));
      for (JavaType.Slot slot : JavaType.of(original.getClass()).slots()) {
        if (owned || !slot.name().contains("Secret")) {
          assertWithMessage("%s", slot.field().toGenericString())
              .that(received.of(slot.type(), slot.get(replica)))
              .isEqualTo(sent.of(slot.type(), slot.get(original)));
        } else {
          assertWithMessage("the secret %s is blank", slot.field().toGenericString())
              .that(isBlank(slot.type(), slot.get(replica), slot.isFinal() && client.node == null))
              .isTrue();
        }
      }
    }
  }

  /** Zero or null; or, since a final field cannot become null, emptied. */
  private static boolean isBlank(JavaType type, Object value, boolean isFinal) {
    if (!isFinal) {
      return Objects.equals(value, type.zero());
    } else if (type.raw.isArray()) {
      Object zeros = Array.newInstance(type.raw.getComponentType(), Array.getLength(value));
      return Objects.deepEquals(value, zeros);
    } else if (type.isFromJdk()) {
      return List.of("[]", "{}").contains(value.toString());
    }
    return type.slots().stream()
        .allMatch(slot -> isBlank(slot.type(), slot.get(value), slot.isFinal()));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}

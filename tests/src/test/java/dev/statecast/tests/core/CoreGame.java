package dev.statecast.tests.core;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameNetIds;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.RandomGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A server that spawns, changes, hands over and despawns at random, while clients join, stall, lose
 * their links and come back. Each life of an actor has a serial number of its own, in {@code y}.
 */
final class CoreGame extends RandomGame {
  static final String SECRET = "secret-";
  private static final int MAX_CLIENTS = 5;

  /** So small that a stalled client soon has frames skipped. */
  private static final Limits LIMITS = Limits.defaults().withMaxQueuedBytes(200);

  final World server = network.server();

  /** It lives throughout, and its {@code frame} tells a client which tick it has. */
  final CoreSoldier clock = new CoreSoldier();

  /** The first client. It owns nothing and keeps its link. It gets protobuf. */
  final World watcher;

  private final Consumer<World> onNewClient;
  private final List<CoreActor> everSpawned = new ArrayList<>();
  private final Set<CoreActor> unsent = new HashSet<>();
  private int serial;

  CoreGame(int seed, Consumer<World> onNewClient) {
    super(
        seed,
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withLimits(LIMITS)),
        Duration.ZERO);
    this.onNewClient = onNewClient;
    server.spawn(clock);
    server.onConnection(connection -> connection.setKeepsActors(random.nextBoolean()));
    watcher = addClient();
  }

  @Override
  protected void move() {
    clock.frame++;
    unsent.clear();
    for (int moves = random.nextInt(12); moves > 0; moves--) {
      CoreActor actor = pick(everSpawned);
      boolean live = actor != null && server.isMine(actor);
      switch (random.nextInt(12)) {
        case 0 -> spawn(newActor());
        case 1 -> spawn(actor == null || live ? newActor() : actor);
        case 2 -> despawn(actor);
        case 3 -> handOver(live ? actor : null);
        case 4 -> changeClients(pick(network.clients()));
        default -> change(actor);
      }
    }
  }

  World addClient() {
    World client = addClientOfNextEncoding();
    if (random.nextBoolean()) {
      pool(client, CoreSoldier.class, CoreSoldier::new);
    }
    client.onDisconnection(lost -> network.link(client, server));
    onNewClient.accept(client);
    return client;
  }

  private CoreActor newActor() {
    CoreActor actor =
        switch (random.nextInt(6)) {
          case 0 -> new CoreActor();
          case 1 -> new CoreHero();
          case 2 -> new CoreMatch();
          default -> new CoreSoldier();
        };
    // Few enough that each is picked often.
    if (everSpawned.size() == 15) {
      despawn(everSpawned.remove(0));
    }
    everSpawned.add(actor);
    return actor;
  }

  private void spawn(CoreActor actor) {
    if (actor instanceof CoreMatch) {
      despawn(server.find(GameNetIds.CORE_MATCH, CoreMatch.class));
    }
    actor.y = ++serial;
    if (actor instanceof CoreSoldier soldier) {
      soldier.orders = "public " + serial;
      soldier.recruiter = pick(everSpawned);
    }
    unsent.add(actor);
    server.spawn(actor);
  }

  private void despawn(CoreActor actor) {
    if (actor != null) {
      server.despawn(actor);
    }
  }

  private void handOver(CoreActor actor) {
    if (actor == null) {
      return;
    }
    CoreActor parent = pick(everSpawned);
    server.setParent(actor, null);
    if (random.nextInt(4) == 0 && server.isMine(parent) && !isAtOrBelow(parent, actor)) {
      server.setParent(actor, parent);
    } else {
      Connection owner = pick(server.connections());
      boolean nobody = owner == null || owner.id() == watcher.connectionId();
      server.setOwner(actor, nobody ? null : owner);
    }
  }

  private boolean isAtOrBelow(Object actor, Object top) {
    return actor != null && (actor == top || isAtOrBelow(server.parent(actor), top));
  }

  private void changeClients(World client) {
    switch (random.nextInt(8)) {
      case 0, 1 -> disturb(client, Fault.STALL);
      case 2 -> {
        if (client != watcher) {
          disturb(client, Fault.CUT);
        }
      }
      case 3 -> {
        if (network.clients().size() < MAX_CLIENTS) {
          addClient();
        }
      }
      default -> network.resume(client);
    }
  }

  private void change(CoreActor actor) {
    CoreActor other = random.nextInt(5) == 0 ? null : pick(everSpawned);
    if (actor != null && random.nextInt(3) == 0) {
      actor.x = random.nextInt(3);
    } else if (actor instanceof CorePawn pawn && random.nextInt(4) == 0) {
      pawn.target = other;
    } else if (actor instanceof CoreSoldier soldier) {
      changeSoldier(soldier, other);
    } else if (actor instanceof CoreHero hero) {
      hero.health = 50 * random.nextInt(3);
      hero.gold = random.nextInt(3);
    } else if (actor instanceof CoreMatch match) {
      match.round++;
      match.leader = other instanceof CoreHero hero ? hero : null;
    }
  }

  private void changeSoldier(CoreSoldier soldier, CoreActor other) {
    int small = random.nextInt(3);
    CoreSoldier.Gear gear = new CoreSoldier.Gear("gear " + small, small == 0 ? null : small);
    switch (random.nextInt(17)) {
      case 0 -> soldier.score = small == 0 ? 0 : random.nextLong();
      case 1 -> soldier.callSign = small == 0 ? null : "s".repeat(small - 1);
      case 2 -> soldier.posture = small == 0 ? null : pick(List.of(CoreSoldier.Posture.values()));
      case 3 -> soldier.badge = small == 0 ? null : new byte[small - 1];
      case 4 -> soldier.duty = small == 0 ? null : new CoreSoldier.Patrol(List.of(small));
      case 5 -> soldier.duty = new CoreSoldier.Guard(other, small);
      case 6 -> addOrRemove(soldier.gear, gear);
      case 7 -> addOrRemove(soldier.squad, other);
      case 8 ->
          soldier.stash.compute("key " + random.nextInt(4), (k, v) -> small == 0 ? null : gear);
      case 9 -> {
        if (other != null && !soldier.spotted.remove(other)) {
          soldier.spotted.add(other);
        }
      }
      case 10 -> soldier.password = secret();
      case 11 -> addOrRemove(soldier.letters, secret());
      case 12 -> soldier.contact = other;
      case 13 -> soldier.aim = small;
      case 14 -> soldier.recruiter = other;
      // What it holds at the first send is public.
      case 15 -> soldier.orders = unsent.contains(soldier) ? "public" : secret();
      default -> soldier.dossier = secret();
    }
  }

  private String secret() {
    return SECRET + random.nextInt(Integer.MAX_VALUE) + ";";
  }

  private <T> void addOrRemove(List<T> list, T element) {
    if (list.size() > random.nextInt(5)) {
      list.remove(random.nextInt(list.size()));
    } else {
      list.add(random.nextInt(list.size() + 1), element);
    }
  }
}

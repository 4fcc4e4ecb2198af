package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.random.RandomGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Rovers with pets wander among three servers while their owners call. */
final class ClusterGame extends RandomGame {
  /** What goes wrong in a game. */
  enum Trouble {
    /** Delays and loss. Nothing may be lost, and nobody may see a despawn. */
    WEATHER,
    /** Cuts too, from which links resume. The same holds. */
    SHORT_CUTS,
    /** Links between servers end, since the game has turned the grace off. No call may be lost. */
    OUTAGES,
    /** Servers die and are replaced. Their actors are lost, but none is doubled. */
    DEATHS,
    /** Servers are apart for less or more than the grace. No call may be lost. */
    PARTINGS;

    boolean linksHold() {
      return this == WEATHER || this == SHORT_CUTS;
    }
  }

  private static final int ROVERS = 6;
  private static final double BOUND = 25;

  int crossings;

  private final Trouble trouble;
  private final ThreeServers three;
  private final Visitors visitors;
  private final List<World> clients = new ArrayList<>();
  private final Map<Integer, Integer> steps = new LinkedHashMap<>();
  private final Map<Integer, Integer> ordersSent = new HashMap<>();
  private final Map<Integer, World> owners = new HashMap<>();
  private final Map<Integer, double[]> goals = new HashMap<>();
  private final Map<Integer, Integer> lastServer = new HashMap<>();
  private final Map<Integer, Integer> targets = new HashMap<>();

  ClusterGame(int seed, Trouble trouble) {
    this(
        seed,
        trouble,
        new ThreeServers(
            trouble == Trouble.OUTAGES
                ? WorldOptions.defaults().withResumeGrace(Duration.ZERO)
                : WorldOptions.defaults()));
  }

  private ClusterGame(int seed, Trouble trouble, ThreeServers three) {
    super(seed, three.network, Duration.ofMillis(10));
    this.trouble = trouble;
    this.three = three;
    for (int id = 1; id <= 3; id++) {
      clients.add(three.addClient(id, 3 * BOUND));
    }
    for (int i = 0; i < ROVERS; i++) {
      spawn(1 + random.nextInt(3), i < clients.size() ? clients.get(i) : null);
    }
    three.assertConverges();
    clients.forEach(this::watch);
    visitors = new Visitors(three, random, trouble.linksHold());
    network.setDatagrams(random.nextBoolean());
    network.setConditions(
        NetworkConditions.perfect()
            .withSeed(seed)
            .withDelay(Duration.ofMillis(random.nextInt(60)))
            .withJitter(Duration.ofMillis(random.nextInt(100)))
            .withLoss(random.nextInt(3) * 0.05));
  }

  @Override
  protected void move() {
    three.servers().forEach(this::step);
    owners.forEach(this::order);
    visitors.step();
    if (random.nextInt(60) == 0) {
      makeTrouble();
    }
    // A frame has two ticks, so that one of them has no move before it.
    tick();
  }

  @Override
  protected void checkTick() {
    for (int id : steps.keySet()) {
      assertWithMessage("writers of %s", id).that(three.authoritiesOf(id).size()).isAtMost(1);
    }
  }

  @Override
  protected void windDown() {
    network.setConditions(NetworkConditions.perfect());
    three.run(14_000);
  }

  @Override
  protected void checkSettled() {
    steps.keySet().forEach(this::checkEnd);
    visitors.checkEnd();
  }

  private void spawn(int server, World owner) {
    World world = three.server(server);
    Rover rover = three.spawn(server, coordinate(), coordinate());
    int id = world.netId(rover);
    rover.name = "rover " + id;
    rover.secret = "0";
    rover.cargo.add(new Rover.Cargo());
    Rover pet = new Rover();
    pet.name = "pet of " + id;
    pet.target = rover;
    world.spawn(pet);
    world.setParent(pet, rover);
    steps.put(id, 0);
    if (owner != null) {
      world.setOwner(rover, network.connection(world, owner));
      owners.put(id, owner);
    }
  }

  private void watch(World client) {
    Map<String, Integer> newest = new HashMap<>();
    Consumer<Rover> check =
        rover -> {
          Integer before = newest.put(rover.name, rover.steps);
          // A server that dies after taking an actor takes its last steps with it.
          if (before != null && trouble != Trouble.DEATHS) {
            assertWithMessage(rover.name).that(rover.steps).isAtLeast(before);
          }
        };
    client.onSpawn(Rover.class, check);
    client.onUpdate(Rover.class, check);
    if (trouble.linksHold()) {
      client.onDespawn(
          Object.class,
          (actor, reason) -> {
            if (!(actor instanceof Rover rover && rover.name.startsWith("hero"))) {
              throw new AssertionError("a replica has gone: " + reason);
            }
          });
    }
  }

  private void step(World server) {
    for (Rover rover : server.all(Rover.class)) {
      int id = server.netId(rover);
      if (!server.isMine(rover) || !steps.containsKey(id)) {
        continue;
      } else if (trouble == Trouble.DEATHS && rover.name.startsWith("hero")) {
        // A visitor has been given the NetId of a rover that died with its server.
        steps.remove(id);
        owners.remove(id);
        continue;
      } else if (trouble != Trouble.DEATHS) {
        assertWithMessage(rover.name).that(rover.steps).isEqualTo(steps.get(id));
      }
      assertThat(rover.secret).isEqualTo(String.valueOf(rover.steps));
      assertThat(rover.cargo.get(0).weight).isEqualTo(rover.steps);
      assertThat(server.children(rover)).hasSize(2);
      assertThat(server.owner(rover) != null).isEqualTo(owners.containsKey(id));
      steps.put(id, ++rover.steps);
      rover.secret = String.valueOf(rover.steps);
      rover.cargo.get(0).weight = rover.steps;
      rover.gold = random.nextInt(2);
      rover.marks.compute(random.nextInt(4), (key, old) -> old == null ? rover.steps : null);
      aim(server, rover, id);
      RoverRpc.report(server, rover, rover.steps);
      Integer before = lastServer.put(id, server.connectionId());
      crossings += before != null && before != server.connectionId() ? 1 : 0;
      wander(server, rover, id);
    }
  }

  /** A target is right or out of sight, however often either rover has crossed. */
  private void aim(World server, Rover rover, int id) {
    if (trouble == Trouble.DEATHS) {
      return;
    } else if (targets.containsKey(id)) {
      assertWithMessage("the target of %s", rover.name)
          .that(rover.target)
          .isSameInstanceAs(server.find(targets.get(id), Rover.class));
    }
    int other = List.copyOf(steps.keySet()).get(rover.steps % ROVERS);
    if (rover.steps % 41 == 0 && server.find(other, Rover.class) != null) {
      rover.target = server.find(other, Rover.class);
      targets.put(id, other);
    }
  }

  private void wander(World server, Rover rover, int id) {
    if (!goals.containsKey(id) || random.nextInt(15) == 0) {
      goals.put(id, new double[] {coordinate(), coordinate()});
    }
    double[] goal = goals.get(id);
    double share = random.nextInt(40) == 0 ? 1 : 0.1;
    ThreeServers.walk(
        server,
        rover,
        rover.x + share * (goal[0] - rover.x),
        rover.y + share * (goal[1] - rover.y));
  }

  private void order(int id, World owner) {
    Rover replica = owner.find(id, Rover.class);
    if (replica != null && random.nextBoolean()) {
      RoverRpc.order(owner, replica, ordersSent.merge(id, 1, Integer::sum));
    }
  }

  private void makeTrouble() {
    int id = 1 + random.nextInt(3);
    World server = three.server(id);
    World other = three.server(1 + id % 3);
    if (trouble == Trouble.SHORT_CUTS) {
      network.cut(server, random.nextBoolean() ? other : clients.get(random.nextInt(3)));
    } else if (trouble == Trouble.OUTAGES) {
      network.cut(server, other);
      network.failDialling(server, Duration.ofMillis(random.nextInt(1500)));
    } else if (trouble == Trouble.PARTINGS) {
      three.part(other, server, random.nextInt(9000));
    } else if (trouble == Trouble.DEATHS && random.nextInt(3) == 0 && allAreLinked()) {
      three.kill(id);
      three.run(random.nextInt(500));
      visitors.setUp(three.replace(id));
      spawnStray(id);
    }
  }

  private boolean allAreLinked() {
    return IntStream.rangeClosed(1, 3).allMatch(id -> three.cluster(id).servers().size() == 2);
  }

  /** Its NetId may be that of an actor which has died with a server, but of no other. */
  private void spawnStray(int server) {
    Rover stray = new Rover();
    int id = three.server(server).spawn(stray);
    assertThat(three.authoritiesOf(id)).containsExactly(server);
    steps.remove(id);
    owners.remove(id);
  }

  private void checkEnd(int id) {
    List<Integer> authorities = three.authoritiesOf(id);
    if (trouble == Trouble.DEATHS && authorities.isEmpty()) {
      return;
    }
    assertWithMessage("writers of %s", id).that(authorities).hasSize(1);
    World server = three.server(authorities.get(0));
    Rover rover = server.find(id, Rover.class);
    assertThat(rover.orders).isInStrictOrder();
    if (trouble != Trouble.DEATHS) {
      assertThat(rover.orders).hasSize(ordersSent.getOrDefault(id, 0));
    }
    for (World client : clients) {
      Rover replica = client.find(id, Rover.class);
      if (trouble != Trouble.DEATHS) {
        assertThat(replica.reports).isInStrictOrder();
      }
      if (trouble.linksHold()) {
        assertThat(replica.reports).hasSize(rover.steps);
      }
    }
  }

  private double coordinate() {
    return BOUND * (2 * random.nextDouble() - 1);
  }
}

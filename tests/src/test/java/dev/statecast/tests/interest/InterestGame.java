package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.DespawnReason;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.interest.InterestModel.Player;
import dev.statecast.tests.interest.InterestModel.Thing;
import dev.statecast.tests.random.RandomGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the same random moves in a network and in the model, and compares them after each tick. */
final class InterestGame extends RandomGame {
  private static final List<String> CHANNELS = List.of("global", "red", "green", "blue");

  /** Each text that is written can be found in the bytes, and is never written again. */
  private static final Pattern WORD = Pattern.compile("<(name|secret|plan)\\d+>");

  private final World server = network.server();
  private final Grid grid = server.grid("map", InterestModel.CELL);
  private final List<Thing> things = new ArrayList<>();
  private final List<Player> players = new ArrayList<>();
  private final IdentityHashMap<InterestUnit, Integer> newestHealth = new IdentityHashMap<>();
  private int counter;

  InterestGame(int seed) {
    super(seed, new TestNetwork(GameSchema.get()), Duration.ofMillis(10));
    grid.setMargin(0);
    grid.setRing(8, 50);
  }

  @Override
  protected void move() {
    if (players.size() < 3) {
      join();
    }
    for (int count = random.nextInt(6); count > 0; count--) {
      makeOneMove();
    }
  }

  private void join() {
    World world = addClientOfNextEncoding();
    List<byte[]> received = network.record(world);
    network.tick();
    Player player = new Player(world, network.connectionTo(world), received);
    players.add(player);
    world.onDespawn(InterestUnit.class, (unit, reason) -> checkGoing(player, unit, reason));
    checkTick();
  }

  private void makeOneMove() {
    Player player = pick(players);
    String channel = pick(CHANNELS);
    if (things.isEmpty() || (things.size() < 25 && random.nextInt(6) == 0)) {
      Thing thing = newThing();
      thing.channels.add(channel);
      thing.netId = server.spawn(thing.unit, server.channel(channel));
      note("spawn " + thing.unit.name + " in " + channel);
      return;
    }
    Thing thing = pick(things);
    switch (random.nextInt(7)) {
      case 0 -> changeView(player, channel);
      case 1 -> changePlace(thing.root(), channel);
      case 2 -> changeFamily(thing);
      case 3 -> changeRights(thing.root(), player);
      case 4 -> changeRarely(thing, player, channel);
      default -> write(thing);
    }
  }

  private void changeView(Player player, String channel) {
    int choice = random.nextInt(8);
    note("view " + choice + " of " + player.connection.id() + " " + channel);
    switch (choice) {
      case 0, 1 -> {
        player.channels.add(channel);
        server.channel(channel).subscribe(player.connection, pick(List.of(0, 0, 30, 100)));
      }
      case 2 -> {
        player.channels.remove(channel);
        server.channel(channel).unsubscribe(player.connection);
      }
      case 3, 4 -> {
        player.view = new double[] {coordinate(), coordinate(), random.nextDouble(25)};
        grid.view(player.connection, player.view[0], player.view[1], player.view[2]);
      }
      case 5 -> {
        player.view = null;
        grid.unview(player.connection);
      }
      case 6 -> {
        player.fog.add(pick(things).unit.name);
        player.connection.setFilter(actor -> !player.fog.contains(((InterestUnit) actor).name));
      }
      default -> {
        player.fog.clear();
        if (random.nextBoolean()) {
          player.connection.setFilter(null);
        }
      }
    }
  }

  private void changePlace(Thing root, String channel) {
    int choice = random.nextInt(6);
    note("place " + choice + " of " + root.unit.name + " " + channel);
    switch (choice) {
      case 0 -> {
        root.channels.add(channel);
        server.channel(channel).add(root.unit);
      }
      case 1 -> {
        root.channels.remove(channel);
        server.channel(channel).remove(root.unit);
      }
      case 2 -> {
        root.channels = new HashSet<>(Set.of(channel));
        root.place = null;
        server.move(root.unit, server.channel(channel));
      }
      case 3 -> {
        root.place = null;
        grid.remove(root.unit);
      }
      default -> {
        if (root.place == null) {
          root.channels.remove("global");
        }
        root.place = new double[] {coordinate(), coordinate()};
        grid.place(root.unit, root.place[0], root.place[1]);
      }
    }
  }

  private void changeFamily(Thing thing) {
    Thing other = pick(things);
    int choice = random.nextInt(10);
    if (thing.root().borrower != null || other.root().borrower != null) {
      return;
    }
    note("family " + choice + " of " + thing.unit.name + " " + other.unit.name);
    if (choice == 0 && thing.heldAs == null && !other.orAbove(it -> it == thing)) {
      thing.parent = other;
      server.setParent(thing.unit, other.unit);
    } else if (choice == 1 && thing.heldAs == null) {
      thing.setLoose();
      server.setParent(thing.unit, null);
    } else if (choice == 2 && thing.heldAs != null) {
      letGo(thing);
      forget(thing);
      tick();
    } else if (choice == 3 && thing.heldAs != null && !other.orAbove(it -> it == thing)) {
      letGo(thing);
      hold(other, thing);
    } else if (choice > 5 && thing.heldAs != null) {
      makeDetour(thing, other, choice);
    } else if (choice > 3 && things.size() < 30) {
      hold(thing, newThing());
    }
  }

  /** Moves of which only the end state may count. */
  private void makeDetour(Thing part, Thing other, int choice) {
    Thing holder = part.parent;
    if (choice == 6 && holder.heldAs == null && !other.orAbove(it -> it == holder)) {
      // Looting, with the despawn before or after it.
      if (random.nextBoolean()) {
        letGo(part);
      }
      boolean despawnsFirst = random.nextBoolean();
      if (despawnsFirst) {
        server.despawn(holder.unit);
      }
      put(other, part);
      server.despawn(holder.unit);
      forget(holder);
      int netId = part.netId;
      tick();
      assertWithMessage("the NetId of %s", part.unit.name).that(part.netId).isEqualTo(netId);
    } else if (choice == 7) {
      letGo(part);
      server.setParent(part.unit, null);
      hold(holder, part);
    } else if (choice == 8 && holder.heldAs != null) {
      // The two change places.
      letGo(part);
      letGo(holder);
      put(holder.parent, part);
      hold(part, holder);
    } else if (choice == 9 && things.stream().noneMatch(each -> each.parent == part)) {
      letGo(part);
      server.despawn(part.unit);
      part.unit.name = word("name");
      hold(holder, part);
    }
  }

  /** A world follows component properties in its next send, so this ticks. */
  private void hold(Thing holder, Thing part) {
    put(holder, part);
    tick();
  }

  private void put(Thing holder, Thing part) {
    if (random.nextBoolean() && holder.unit.brain == null) {
      holder.unit.brain = part.unit;
      part.heldAs = Condition.SERVER_ONLY;
    } else if (holder.unit.weapon == null) {
      holder.unit.weapon = part.unit;
      part.heldAs = Condition.ALWAYS;
    } else {
      holder.unit.bag.add(part.unit);
      part.heldAs = Condition.OWNER_ONLY;
    }
    part.parent = holder;
    server.wake(holder.unit);
  }

  private void letGo(Thing part) {
    InterestUnit holder = part.parent.unit;
    holder.bag.remove(part.unit);
    holder.weapon = holder.weapon == part.unit ? null : holder.weapon;
    holder.brain = holder.brain == part.unit ? null : holder.brain;
    server.wake(holder);
  }

  private void changeRights(Thing root, Player player) {
    int choice = random.nextInt(5);
    note("rights " + choice + " of " + root.unit.name + " " + player.connection.id());
    if (choice < 2) {
      root.owner = random.nextInt(4) == 0 ? null : player;
      server.setOwner(root.unit, root.owner == null ? null : player.connection);
    } else if (root.borrower == null) {
      if (choice == 2 && canBeLent(root)) {
        root.borrower = player;
        server.handOver(root.unit, player.connection);
      }
    } else if (choice == 3) {
      server.recall(root.unit);
    } else {
      World borrower = root.borrower.world;
      InterestUnit copy = borrower.find(root.netId, InterestUnit.class);
      if (copy != null && borrower.isMine(copy)) {
        borrower.handOver(copy, network.connection(borrower, server));
      }
    }
  }

  private boolean canBeLent(Thing root) {
    return things.stream()
        .filter(thing -> thing.root() == root && thing.unit instanceof InterestUnit.Trigger)
        .allMatch(
            thing ->
                thing != root && (thing.heldAs == null || thing.heldAs == Condition.SERVER_ONLY));
  }

  private void changeRarely(Thing thing, Player player, String channel) {
    int choice = random.nextInt(16);
    note(
        "rare " + choice + " of " + thing.unit.name + " " + player.connection.id() + " " + channel);
    if (choice < 4 && thing.heldAs == null) {
      server.despawn(thing.unit);
      forget(thing);
    } else if (choice == 4 && !channel.equals("global")) {
      server.channel(channel).close();
      things.forEach(each -> each.channels.remove(channel));
      players.forEach(each -> each.channels.remove(channel));
    } else if (choice == 5 || choice == 6) {
      player.onBudget = choice == 5;
      player.connection.setBudget(player.onBudget ? 500 + random.nextInt(3000) : 0);
    } else if (choice == 7 && random.nextBoolean()) {
      leave(player);
    } else if (choice == 8) {
      lag(player);
    } else if (choice > 8 && server.isMine(thing.unit)) {
      server.setDormant(thing.unit, random.nextBoolean());
    }
  }

  /** Has a client read several frames at once, after its answers to them are out of date. */
  private void lag(Player player) {
    disturb(player.world, Fault.STALL);
    player.lags = true;
    player.hasLagged = true;
  }

  private void leave(Player player) {
    // What a borrower has written and not yet sent would be lost with it.
    catchUp();
    tick();
    tick();
    boolean keeps = random.nextBoolean();
    player.connection.setKeepsActors(keeps);
    players.remove(player);
    player.world.close();
    for (Thing root : things.stream().filter(each -> each.parent == null).toList()) {
      if (root.owner == player && !keeps) {
        forget(root);
      }
      root.owner = root.owner == player ? null : root.owner;
    }
    join();
  }

  private void write(Thing thing) {
    for (World world : worlds()) {
      InterestUnit unit = world.find(thing.netId, InterestUnit.class);
      if (unit != null && world.isMine(unit)) {
        note("write " + unit.name + " on " + world.connectionId());
        thing.health = unit.health = ++counter;
        switch (random.nextInt(7)) {
          case 0 -> unit.secret = word("secret");
          case 1 -> unit.ammo = word("ammo");
          case 2 -> unit.aim++;
          case 3 -> unit.marks.add(random.nextInt(unit.marks.size() + 1), counter);
          case 4 -> unit.marks.removeIf(mark -> random.nextBoolean());
          case 5 -> aim(world, thing, unit, pick(things));
          default -> unit.origin = world == server ? "origin" + counter : unit.origin;
        }
        world.wake(unit);
      }
    }
  }

  /** Null over null is no change, so only a target that the writer sees is set. */
  private static void aim(World writer, Thing thing, InterestUnit unit, Thing target) {
    InterestUnit seen = writer.find(target.netId, InterestUnit.class);
    if (seen != null) {
      unit.target = seen;
      thing.target = target;
      thing.targetId = target.netId;
    }
  }

  private Thing newThing() {
    InterestUnit unit =
        switch (random.nextInt(12)) {
          case 0 -> new InterestUnit.Diary();
          case 1 -> new InterestUnit.Trigger();
          default -> new InterestUnit();
        };
    unit.name = word("name");
    unit.secret = word("secret");
    unit.plan = word("plan");
    unit.ammo = word("ammo");
    Thing thing = new Thing(unit);
    things.add(thing);
    return thing;
  }

  private void forget(Thing top) {
    things.removeIf(thing -> thing.orAbove(it -> it == top));
  }

  @Override
  protected void windDown() {
    catchUp();
    players.forEach(player -> player.connection.setBudget(player.onBudget ? 20_000 : 0));
    for (int i = 0; i < 30; i++) {
      tick();
    }
  }

  @Override
  protected void checkSettled() {
    for (Thing thing : things) {
      if (things.contains(thing.target) && thing.target.netId == thing.targetId) {
        assertWithMessage("the target of %s", thing.unit.name)
            .that(thing.unit.target)
            .isSameInstanceAs(thing.target.unit);
      }
    }
    for (Player player : players) {
      checkReplicas(player);
      for (Thing thing : things) {
        InterestUnit copy = player.world.find(thing.netId, InterestUnit.class);
        if (copy != null) {
          assertWithMessage("the health of %s", copy.name)
              .that(copy.health)
              .isEqualTo(thing.health);
        }
      }
    }
  }

  private void catchUp() {
    for (Player player : players) {
      network.resume(player.world);
      player.lags = false;
    }
  }

  @Override
  protected void checkTick() {
    for (Thing thing : things) {
      thing.netId = server.netId(thing.unit);
      if (server.isMine(thing.unit)) {
        thing.borrower = null;
      }
      long writers = worlds().stream().filter(world -> isWriter(world, thing)).count();
      assertWithMessage("the authorities of %s", thing.unit.name).that(writers).isAtMost(1);
    }
    assertThat(TwoClients.names(server))
        .containsExactlyElementsIn(things.stream().map(thing -> thing.unit.name).toList());
    for (Player player : players) {
      checkBytes(player);
      if (!player.onBudget && !player.lags) {
        checkReplicas(player);
      }
      for (InterestUnit copy : player.world.all(InterestUnit.class)) {
        Integer before = newestHealth.put(copy, copy.health);
        assertWithMessage("newest wins on %s", copy.name)
            .that(copy.health)
            .isAtLeast(before == null ? 0 : before);
      }
    }
  }

  private void checkBytes(Player player) {
    Set<String> allowed = new HashSet<>();
    for (Thing thing : things) {
      if (InterestModel.sees(player, thing)) {
        allowed.add(thing.unit.name);
        if (InterestModel.isTrusted(player, thing)) {
          allowed.add(thing.unit.secret);
        }
      }
    }
    for (Matcher word = WORD.matcher(TwoClients.text(player.received)); word.find(); ) {
      assertWithMessage("what %s may be sent", player.connection)
          .that(allowed)
          .contains(word.group());
    }
    player.received.clear();
  }

  private void checkReplicas(Player player) {
    World world = player.world;
    List<Thing> seen = things.stream().filter(thing -> InterestModel.sees(player, thing)).toList();
    assertWithMessage("what %s sees", player.connection)
        .that(TwoClients.names(world))
        .containsExactlyElementsIn(seen.stream().map(thing -> thing.unit.name).toList());
    for (Thing thing : seen) {
      InterestUnit copy = world.find(thing.netId, InterestUnit.class);
      assertWithMessage("the parent of %s on %s", copy.name, player.connection)
          .that(world.parent(copy))
          .isSameInstanceAs(
              thing.parent == null ? null : world.find(thing.parent.netId, Object.class));
      assertWithMessage("whether %s owns %s", player.connection, copy.name)
          .that(world.isOwned(copy))
          .isEqualTo(thing.root().owner == player && thing.root().borrower != player);
      if (!InterestModel.isTrusted(player, thing)) {
        assertThat(copy.secret).isNull();
      }
    }
  }

  private void checkGoing(Player player, InterestUnit copy, DespawnReason reason) {
    boolean lives = things.stream().anyMatch(thing -> thing.unit.name.equals(copy.name));
    if (!lives && reason == DespawnReason.LEFT_VIEW && player.hasLagged) {
      // It left the view in an earlier frame than the one in which it was despawned.
      return;
    }
    assertWithMessage("why %s left %s", copy.name, player.connection)
        .that(reason)
        .isEqualTo(lives ? DespawnReason.LEFT_VIEW : DespawnReason.DESTROYED);
  }

  private static boolean isWriter(World world, Thing thing) {
    Object copy = world.find(thing.netId, Object.class);
    return copy != null && world.isMine(copy);
  }

  private List<World> worlds() {
    return Stream.concat(Stream.of(server), players.stream().map(player -> player.world)).toList();
  }

  private String word(String kind) {
    return "<" + kind + ++counter + ">";
  }

  private double coordinate() {
    return random.nextDouble(-25, 25);
  }
}

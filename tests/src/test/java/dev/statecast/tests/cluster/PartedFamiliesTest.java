package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.random.Seeds;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The saves of a cluster give each living actor once, though families change between them. */
class PartedFamiliesTest extends OnThreeServers {
  @Replicated
  static class Carrier {
    @ReplicatedProperty String name = "";

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    Carrier idol;

    @ReplicatedProperty(component = true)
    final List<Carrier> bag = new ArrayList<>();

    @ReplicatedProperty(component = true)
    Carrier[] belt = new Carrier[1];

    @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
    final List<Carrier> purse = new ArrayList<>();

    static Carrier named(String name) {
      Carrier carrier = new Carrier();
      carrier.name = name;
      return carrier;
    }
  }

  private final Carrier hero = spawn(west, "hero", -5);
  private final Carrier chest = spawn(west, "chest", -500);
  private final Carrier sword = Carrier.named("sword");

  @Test
  void whatWasLeftBehindStaysInItsPlaceAndAsSecret() throws IOException {
    hero.bag.add(sword);
    sword.bag.add(Carrier.named("gem"));
    hero.purse.add(Carrier.named("coin"));
    byte[] ofWest = settleAndSave(west);
    chest.bag.add(hero.bag.remove(0));
    chest.purse.add(hero.purse.remove(0));
    walk("hero", 5);
    byte[] ofEast = settleAndSave(east);

    assertLoads(ofWest, ofEast, "hero", "chest", "sword", "gem", "coin");
    try (ThreeServers next = new ThreeServers()) {
      World near = next.addClient(1, 80);
      World far = next.addClient(1, 10);
      load(next.server(1), ofWest);
      LoadResult last = load(next.server(1), ofEast);
      next.assertConverges();

      assertThat(names(near.all(Carrier.class))).containsExactly("hero", "sword", "gem");
      assertThat(far.all(Carrier.class)).isEmpty();
      assertThat(last.hidden()).containsExactly(own(next.servers(), "coin"));
    }
  }

  @Test
  void aReplacementHasItToo() throws IOException {
    hero.bag.add(sword);
    byte[] old = settleAndSave(west);
    chest.bag.add(hero.bag.remove(0));
    walk("hero", 5);
    three.kill(1);

    LoadResult loaded = load(three.replace(1), old);
    three.run(1000);

    assertThat(names(own(three.servers()))).containsExactly("hero", "chest", "sword");
    assertThat(loaded.roots()).contains(own(three.servers(), "sword"));
  }

  @ParameterizedTest(name = "after the crossing: {0}")
  @ValueSource(booleans = {false, true})
  void whatHasEndedStaysAway(boolean isAfter) throws IOException {
    hero.bag.add(sword);
    sword.bag.add(Carrier.named("gem"));
    byte[] ofWest = settleAndSave(west);
    walk("hero", isAfter ? 5 : -5);
    own(three.servers(), "hero").bag.clear();
    walk("hero", 5);

    assertLoads(ofWest, settleAndSave(east), "hero", "chest");
  }

  @Test
  void whatWasPickedUpLeavesNoGapInAListAndAnEmptySlotInAnArray() throws IOException {
    chest.bag.add(sword);
    chest.belt[0] = Carrier.named("knife");
    byte[] ofWest = settleAndSave(west);
    hero.bag.addAll(List.of(chest.bag.remove(0), chest.belt[0]));
    chest.belt[0] = null;
    walk("hero", 5);
    World world = new World(GameSchema.get());

    load(world, ofWest);
    load(world, settleAndSave(east));

    assertThat(own(List.of(world), "chest").bag).isEmpty();
    assertThat(own(List.of(world), "chest").belt).isEqualTo(new Carrier[1]);
  }

  @ParameterizedTest(name = "the hero then ends: {0}")
  @ValueSource(booleans = {false, true})
  void whatWasLeftAbroadAfterTheSaveThereIsInTheGiversSave(boolean ends) throws IOException {
    Carrier stall = spawn(east, "stall", 500);
    hero.bag.addAll(List.of(sword, Carrier.named("potion")));
    byte[] ofEast = settleAndSave(east);
    walk("hero", 5);
    stall.bag.add(own(three.servers(), "hero").bag.remove(0));
    own(three.servers(), "hero").bag.clear();
    walk("hero", -5);

    if (ends) {
      west.despawn(own(three.servers(), "hero"));
      assertLoads(settleAndSave(west), ofEast, "chest", "stall", "sword");
    } else {
      assertLoads(settleAndSave(west), ofEast, "chest", "stall", "sword", "hero");
    }
  }

  @Test
  void aFirstValueLeadsIntoAnotherServersSave() throws IOException {
    Carrier star = spawn(east, "star", 5);
    network.settle();
    Carrier fan = spawn(west, "fan", -5);
    fan.idol = west.find(east.netId(star), Carrier.class);
    network.settle();
    fan.idol = hero;

    try (ThreeServers next = new ThreeServers()) {
      World client = next.addClient(1, 80);
      load(next.server(1), settleAndSave(west));
      next.run(500);
      load(next.server(3), settleAndSave(east));
      next.assertConverges();

      int id = next.server(1).netId(own(next.servers(), "fan"));
      assertThat(client.find(id, Carrier.class).idol.name).isEqualTo("star");
    }
  }

  @Seeds(8)
  void itemsChangeHandsAtRandomWhileTheServersSave(int seed) throws IOException {
    Random random = new Random(seed);
    for (int i = 0; i < 4; i++) {
      spawn(west, "trader " + i, -5)
          .bag
          .addAll(List.of(Carrier.named("a" + i), Carrier.named("b" + i)));
    }
    network.settle();
    List<String> all = names(own(three.servers()));
    Map<World, byte[]> saves = new HashMap<>();
    while (saves.size() < 2) {
      World server = random.nextBoolean() ? west : east;
      List<Carrier> roots = new ArrayList<>(own(List.of(server)));
      roots.removeIf(each -> server.parent(each) != null);
      Collections.shuffle(roots, random);
      if (roots.size() > 1 && !roots.get(0).bag.isEmpty()) {
        roots.get(1).bag.add(roots.get(0).bag.remove(0));
      }
      if (!roots.isEmpty()) {
        ThreeServers.land(server).place(roots.get(0), random.nextBoolean() ? 5 : -5, 50);
      }
      network.advance(Duration.ofMillis(50));
      server.tick();
      if (random.nextInt(30) == 0) {
        saves.put(server, save(server));
      }
    }

    assertLoads(saves.get(west), saves.get(east), all.toArray(String[]::new));
  }

  private static Carrier spawn(World server, String name, double x) {
    Carrier carrier = Carrier.named(name);
    server.spawn(carrier);
    ThreeServers.land(server).place(carrier, x, 50);
    return carrier;
  }

  private void walk(String name, double x) {
    Carrier carrier = own(three.servers(), name);
    ThreeServers.land(west.isMine(carrier) ? west : east).place(carrier, x, 50);
    three.run(300);
  }

  /** In both orders, into one world and into a cluster. */
  private static void assertLoads(byte[] ofWest, byte[] ofEast, String... names)
      throws IOException {
    for (List<Integer> order : List.of(List.of(1, 3), List.of(3, 1))) {
      World world = new World(GameSchema.get());
      try (ThreeServers next = new ThreeServers()) {
        for (int id : order) {
          load(world, id == 1 ? ofWest : ofEast);
          load(next.server(id), id == 1 ? ofWest : ofEast);
          next.run(100);
        }
        next.assertConverges();
        assertThat(names(own(List.of(world)))).containsExactlyElementsIn(names);
        assertThat(names(own(next.servers()))).containsExactlyElementsIn(names);
      }
    }
  }

  private static List<Carrier> own(List<World> worlds) {
    return worlds.stream()
        .flatMap(each -> each.all(Carrier.class).stream().filter(each::isMine))
        .toList();
  }

  private static Carrier own(List<World> worlds, String name) {
    return own(worlds).stream().filter(each -> each.name.equals(name)).findAny().orElseThrow();
  }

  private static List<String> names(List<Carrier> carriers) {
    return carriers.stream().map(each -> each.name).toList();
  }

  private byte[] settleAndSave(World server) throws IOException {
    network.settle();
    return save(server);
  }
}

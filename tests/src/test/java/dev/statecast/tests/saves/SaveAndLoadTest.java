package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;
import static dev.statecast.tests.saves.Saves.spawnChild;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SaveAndLoadTest {
  private final World world = newWorld();

  @Test
  void aFamilyComesBackWithItsCyclesAndFreshNetIds() throws IOException {
    SavedHero original = spawnFamily(world);

    LoadResult loaded = load(world, save(world, original));

    assertFamily(world, loaded);
    SavedHero copy = loaded.root(SavedHero.class);
    assertThat(world.isMine(copy)).isTrue();
    assertThat(world.netId(copy)).isNotEqualTo(world.netId(original));
    assertThat(world.all(Object.class)).hasSize(6);
  }

  @Test
  void valuesOfEveryKindComeBack() throws IOException {
    Random random = new Random(1);
    List<SavedValues> originals = new ArrayList<>(List.of(SavedValues.zeros(), new SavedValues()));
    // Enough of them to fill several blocks.
    IntStream.range(0, 300).forEach(i -> originals.add(SavedValues.random(random)));
    originals.forEach(world::spawn);

    byte[] save = saveAll(world);

    for (LoadResult loaded : List.of(load(newWorld(), save), newWorld().loadJson(print(save)))) {
      assertThat(loaded.actors().stream().map(each -> ((SavedValues) each).content()).toList())
          .isEqualTo(originals.stream().map(SavedValues::content).toList());
    }
  }

  @Test
  void actorsComeBackInTheOrderOfTheirSpawning() throws IOException {
    List<String> names = IntStream.range(0, 5000).mapToObj(Integer::toString).toList();
    List<SavedItem> gone = names.stream().map(name -> spawn(world, new SavedItem())).toList();
    gone.forEach(world::despawn);
    names.forEach(name -> world.spawn(SavedItem.named(name)));

    List<Object> loaded = load(newWorld(), saveAll(world)).actors();

    assertThat(loaded.stream().map(item -> ((SavedItem) item).name).toList()).isEqualTo(names);
  }

  @Test
  void referencesOutOfTheSaveAreNull() throws IOException {
    SavedHero hero = spawn(world, new SavedHero());
    hero.friend = spawn(world, new SavedHero());
    hero.bag.add(spawn(world, new SavedItem()));
    hero.bag.add(SavedItem.named("never spawned"));
    hero.grudges.put(hero.friend, 1);

    SavedHero copy = load(world, save(world, hero)).root(SavedHero.class);

    assertThat(copy.friend).isNull();
    assertThat(copy.bag).containsExactly(null, null);
    assertThat(copy.grudges).isEmpty();
  }

  @Test
  void aChildIsSavedWithoutItsParent() throws IOException {
    SavedItem sword = spawnFamily(world).bag.get(0);

    LoadResult loaded = load(world, save(world, sword));

    assertThat(loaded.actors()).hasSize(2);
    assertThat(loaded.root(SavedItem.class).holder).isNull();
    assertThat(world.parent(loaded.root(SavedItem.class))).isNull();
  }

  @Test
  void aWholeWorldKeepsItsTreesItsFixedIdsAndTheReferencesBetweenThem() throws IOException {
    Random random = new Random(2);
    List<SavedHero> heroes = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      heroes.add(spawn(world, SavedHero.named("hero " + i)));
    }
    // So that a parent is often younger than its child.
    Collections.shuffle(heroes, random);
    for (int i = 0; i < heroes.size(); i++) {
      heroes.get(i).friend = heroes.get(random.nextInt(heroes.size()));
      world.setParent(heroes.get(i), i % 10 == 0 ? null : heroes.get(random.nextInt(i)));
    }
    spawn(world, new SavedCalendar()).day = 12;
    World other = newWorld();

    LoadResult loaded = load(other, saveAll(world));

    assertThat(loaded.roots()).hasSize(21);
    assertThat(other.find(700, SavedCalendar.class).day).isEqualTo(12);
    assertThat(ties(other)).containsExactlyElementsIn(ties(world));
    assertThrows(IllegalStateException.class, () -> loaded.root(SavedHero.class));
  }

  @Test
  void aLongChainNeedsNoDeepStack() throws IOException {
    SavedHero first = spawn(world, new SavedHero());
    SavedHero last = first;
    for (int i = 0; i < 20_000; i++) {
      last.friend = spawnChild(world, new SavedHero(), last);
      last = last.friend;
    }

    assertThat(load(newWorld(), save(world, first)).actors()).hasSize(20_001);
    assertThat(newWorld().loadJson(world.toJson(first)).actors()).hasSize(20_001);
  }

  @Test
  void serverOnlyIsSavedAndNeverSentAndSaveFalseIsSentAndNeverSaved() throws IOException {
    SavedHero hero = spawnFamily(world);
    hero.ping = 80;
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      network.settle();
      List<byte[]> sent = network.record(network.client(0));

      SavedHero copy = load(network.server(), save(world, hero)).root(SavedHero.class);
      assertThat(copy.secret).isEqualTo(hero.secret);
      assertThat(copy.ping).isEqualTo(-1);
      copy.ping = 30;
      network.settle();

      network.assertConverged();
      assertThat(network.client(0).all(SavedHero.class).get(0).ping).isEqualTo(30);
      String text =
          sent.stream()
              .map(each -> new String(each, StandardCharsets.ISO_8859_1))
              .toList()
              .toString();
      assertThat(text).contains("Ada");
      assertThat(text).doesNotContain(hero.secret);
    }
  }

  @Test
  void replicasAreNotSaved() throws IOException {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      spawnFamily(network.server());
      network.settle();
      World client = network.client(0);
      SavedHero replica = client.all(SavedHero.class).get(0);

      assertThrows(IllegalArgumentException.class, () -> save(client, replica));
      assertThat(load(world, saveAll(client)).actors()).isEmpty();
      assertThat(client.toJson(replica)).contains("\"name\": \"Ada\"");
    }
  }

  @Test
  void aPooledObjectKeepsNothingOfItsLastLife() throws IOException {
    byte[] save = save(world, spawnFamily(world));
    SavedHero used = SavedHero.named("Old");
    used.ping = 500;
    used.bag.add(new SavedItem());
    world.factory(SavedHero.class, () -> used);

    assertFamily(world, load(world, save));

    assertThat(used.name).isEqualTo("Ada");
    assertThat(used.ping).isEqualTo(-1);
  }

  @Test
  void savesFollowOneAnotherInOneStream() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    world.save(spawn(world, SavedHero.named("first")), out);
    world.save(spawn(world, SavedHero.named("second")), out);
    InputStream in = new ByteArrayInputStream(out.toByteArray());

    assertThat(world.load(in).root(SavedHero.class).name).isEqualTo("first");
    assertThat(world.load(in).root(SavedHero.class).name).isEqualTo("second");
    assertThat(in.read()).isEqualTo(-1);
  }

  @Test
  void aClosedWorldSavesButDoesNotLoad() throws IOException {
    SavedHero hero = spawnFamily(world);
    world.close();

    byte[] save = save(world, hero);

    assertThrows(IllegalStateException.class, () -> load(world, save));
    World other = newWorld();
    assertFamily(other, load(other, save));
  }

  private static List<String> ties(World world) {
    List<String> ties = new ArrayList<>();
    for (SavedHero hero : world.all(SavedHero.class)) {
      List<String> children =
          world.children(hero).stream().map(each -> ((SavedHero) each).name).toList();
      ties.add(hero.name + " likes " + hero.friend.name + " and has " + children);
    }
    return ties;
  }
}

package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.LoadResult;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of saves share. */
final class Saves {
  private Saves() {}

  static World newWorld() {
    return new World(GameSchema.get());
  }

  static World newWorld(Limits limits) {
    return new World(GameSchema.get(), WorldOptions.defaults().withLimits(limits));
  }

  static <T> T spawn(World world, T actor) {
    world.spawn(actor);
    return actor;
  }

  static <T> T spawnChild(World world, T child, Object parent) {
    world.setParent(spawn(world, child), parent);
    return child;
  }

  static byte[] save(World world, Object root) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    world.save(root, out);
    return out.toByteArray();
  }

  static byte[] saveAll(World world) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    world.saveAll(out);
    return out.toByteArray();
  }

  static LoadResult load(World world, byte[] save) throws IOException {
    return world.load(new ByteArrayInputStream(save));
  }

  static String print(byte[] save) throws IOException {
    StringBuilder json = new StringBuilder();
    SaveJson.print(new ByteArrayInputStream(save), json);
    return json.toString();
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    }
  }

  /** A hero with a sword that points back at her, and a relic inside the sword. */
  static SavedHero spawnFamily(World world) {
    SavedHero hero = spawn(world, SavedHero.named("Ada"));
    hero.health = 42;
    hero.secret = "the key is under the mat";
    hero.friend = hero;
    hero.grudges.put(hero, 3);
    SavedItem sword = spawnChild(world, SavedItem.named("sword"), hero);
    sword.holder = hero;
    hero.bag.add(sword);
    hero.bag.add(spawnChild(world, SavedValues.edges(), sword));
    return hero;
  }

  /** Checks for what {@link #spawnFamily} made. */
  static void assertFamily(World world, LoadResult loaded) {
    SavedHero hero = loaded.root(SavedHero.class);
    assertThat(loaded.skipped()).isEmpty();
    assertThat(hero.name).isEqualTo("Ada");
    assertThat(hero.health).isEqualTo(42);
    assertThat(hero.secret).isEqualTo("the key is under the mat");
    assertThat(hero.friend).isSameInstanceAs(hero);
    assertThat(hero.grudges).containsExactly(hero, 3);
    SavedItem sword = hero.bag.get(0);
    SavedValues relic = (SavedValues) hero.bag.get(1);
    assertThat(loaded.actors()).containsExactly(hero, sword, relic).inOrder();
    assertThat(sword.holder).isSameInstanceAs(hero);
    assertThat(world.children(hero)).containsExactly(sword);
    assertThat(world.children(sword)).containsExactly(relic);
    assertThat(relic.content()).isEqualTo(SavedValues.edges().content());
  }
}

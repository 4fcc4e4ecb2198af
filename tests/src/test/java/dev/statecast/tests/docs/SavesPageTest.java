package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/guides/saves.md. */
class SavesPageTest {
  @Test
  void aHeroLeavesAndComesBack(@TempDir Path folder) throws IOException {
    World world = new World(GameSchema.get());
    Adventurer hero = new Adventurer();
    Loot sword = new Loot();
    hero.name = "Ada";
    hero.gold = 50;
    sword.name = "sword";
    hero.bag.add(sword);
    world.spawn(hero);
    Path file = folder.resolve("hero.save");

    world.save(hero, file); // the hero, with its children and components
    world.despawn(hero);

    LoadResult loaded = world.load(file);
    Adventurer back = loaded.root(Adventurer.class);
    List<String> lost = loaded.skipped(); // empty unless the classes have changed

    assertThat(world.children(back)).hasSize(1);
    assertThat(lost).isEmpty();

    StringBuilder json = new StringBuilder();
    try (InputStream in = Files.newInputStream(file)) {
      SaveJson.print(in, json);
    }
    assertThat(json.toString()).isEqualTo(world.toJson(back));
    assertThat(Files.readString(Path.of("../docs/reference/save-format.md"))).contains(json);
  }
}

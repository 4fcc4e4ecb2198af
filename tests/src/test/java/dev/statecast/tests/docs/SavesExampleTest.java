package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.saves.SavedHero;
import dev.statecast.tests.saves.SavedItem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/saves.md. */
class SavesExampleTest {
  @Test
  void aHeroLeavesAndComesBack(@TempDir Path folder) throws IOException {
    World world = new World(GameSchema.get());
    SavedHero hero = new SavedHero();
    SavedItem sword = new SavedItem();
    world.spawn(hero);
    world.spawn(sword);
    Path file = folder.resolve("hero.save");

    world.setParent(sword, hero);
    world.save(hero, file); // the hero and all that is below it
    world.despawn(hero);

    LoadResult loaded = world.load(file);
    SavedHero back = loaded.root(SavedHero.class);
    List<String> lost = loaded.skipped(); // empty unless the classes have changed

    assertThat(world.children(back)).hasSize(1);
    assertThat(lost).isEmpty();

    StringBuilder json = new StringBuilder();
    try (InputStream in = Files.newInputStream(file)) {
      SaveJson.print(in, json);
    }
    assertThat(json.toString()).isEqualTo(world.toJson(back));
    assertThat(Files.readString(Path.of("../docs/saves.md"))).contains(json);
  }
}

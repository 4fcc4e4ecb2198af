package dev.statecast.internal.save;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.LoadResult;
import dev.statecast.TestSchema;
import dev.statecast.World;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavesTest {
  private static final String DESCRIPTION =
      """
      class Hero = 1
      Hero.gold = 1 int
      Hero.friend = 2 actor
      Hero.bag = 3 map<string,long?>
      """;

  static class Hero {
    int gold;
    Hero friend;
    Map<String, Long> bag = new LinkedHashMap<>();
  }

  @TempDir Path folder;

  @Test
  void valuesReferencesAndACollectionsClassComeBack() throws IOException {
    Path file = savedFile();
    try (World world = worldOf(DESCRIPTION)) {
      LoadResult result = world.load(file);

      Hero first = (Hero) result.actors().get(0);
      assertThat(result.skipped()).isEmpty();
      assertThat(first.gold).isEqualTo(7);
      assertThat(first.friend.friend).isSameInstanceAs(first);
      assertThat(first.bag).containsExactly("axe", 2L);
      assertThat(first.bag).isInstanceOf(TreeMap.class);
    }
  }

  @Test
  void theJsonOfASaveLoadsToo() throws IOException {
    StringBuilder json = new StringBuilder();
    try (InputStream in = Files.newInputStream(savedFile());
        World world = worldOf(DESCRIPTION)) {
      JsonDocument.printSave(in, json);

      Hero first = (Hero) world.loadJson(json.toString().replace("axe", "bow")).actors().get(0);

      assertThat(first.bag).containsExactly("bow", 2L);
      assertThat(first.friend.friend).isSameInstanceAs(first);
    }
  }

  @Test
  void aFileThatWasLoadedInPartIsKeptWhenItIsReplaced() throws IOException {
    Path file = savedFile();
    byte[] old = Files.readAllBytes(file);
    try (World world = worldOf(DESCRIPTION.replace("Hero.gold = 1 int", ""))) {
      assertThat(world.load(file).skipped())
          .containsExactly("Hero.gold: Hero has no such saved property (2 times)");
      world.saveAll(file);
    }

    assertThat(Files.readAllBytes(folder.resolve("world.save.kept-1"))).isEqualTo(old);
  }

  private Path savedFile() throws IOException {
    Hero first = new Hero();
    first.gold = 7;
    first.bag = new TreeMap<>(Map.of("axe", 2L));
    first.friend = new Hero();
    first.friend.friend = first;
    Path file = folder.resolve("world.save");
    try (World world = worldOf(DESCRIPTION)) {
      world.spawn(first);
      world.spawn(first.friend);
      world.saveAll(file);
    }
    return file;
  }

  private static World worldOf(String description) {
    return new World(TestSchema.of(description, Hero.class));
  }
}

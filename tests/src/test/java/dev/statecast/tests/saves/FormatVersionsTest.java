package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;

import dev.statecast.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are what released versions wrote. They are never written again. */
class FormatVersionsTest {
  private static final Path DATA = Path.of("src/test/resources/saves");

  private final World world = newWorld();

  @ParameterizedTest
  @ValueSource(strings = {"version-1.save", "version-2.save"})
  void itLoads(String name) throws IOException {
    assertFamily(world, world.load(DATA.resolve(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.save", "version-2.save"})
  void itPrintsAsItsJsonWhichLoads(String name) throws IOException {
    String json = Files.readString(DATA.resolve("version-1.json"));

    assertThat(print(Files.readAllBytes(DATA.resolve(name)))).isEqualTo(json);
    assertFamily(world, world.loadJson(json));
  }

  @Test
  void theSavesOfAClusterInTheMiddleOfACrossingLoad() throws IOException {
    world.load(DATA.resolve("version-2-east.save"));
    world.load(DATA.resolve("version-2-west.save"));

    List<SavedHero> heroes = world.all(SavedHero.class);
    assertThat(heroes.stream().map(hero -> hero.name + " likes " + hero.friend.name).toList())
        .containsExactly("traveller likes host", "host likes traveller");
  }
}

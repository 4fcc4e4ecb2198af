package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;

import dev.statecast.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The files are what released versions wrote. They are never written again. */
class FormatVersionsTest {
  private static final Path DATA = Path.of("src/test/resources/saves");

  private final World world = newWorld();

  @Test
  void version1Loads() throws IOException {
    assertFamily(world, world.load(DATA.resolve("version-1.save")));
  }

  @Test
  void version1PrintsAsItsJsonWhichLoads() throws IOException {
    String json = Files.readString(DATA.resolve("version-1.json"));

    assertThat(print(Files.readAllBytes(DATA.resolve("version-1.save")))).isEqualTo(json);
    assertFamily(world, world.loadJson(json));
  }
}

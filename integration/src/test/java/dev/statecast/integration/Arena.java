package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The game in the resource folder "arena", which has every kind of property, call and private
 * member.
 */
final class Arena {
  static final String IN_MEMORY = "mem://arena";
  static final String OVER_TCP = "tcp://127.0.0.1:0";

  private static final String REPLICA =
      "[1.5, 80, 30, 0, Ada, [2 of sword], level 2, 3, FIGHTING, Optional[9 points], [4, 5],"
          + " {IDLE=PT6S}, [IDLE], {70}, 8, 00000000-0000-0001-0000-000000000002, 1970-01-01T00:01:00Z, 11, shield of 12]";

  private Arena() {}

  static Project in(Path parent, String name) throws IOException {
    Project project = new Project(parent, name);
    project.sources.copy("arena");
    return project;
  }

  static void assertPlays(Project project, String address) throws IOException {
    assertPlayed(project.run("game.Play", address), project);
  }

  static void assertPlayed(Outcome run, Project project) throws IOException {
    byte[] descriptors = Files.readAllBytes(project.classes.resolve("game/game.desc"));
    assertThat(run.orFail().lines().toList())
        .containsAtLeast(
            REPLICA,
            "boo at level 4 true",
            "heard IDLE and split into [1 of arrow, 2 of arrow]",
            "spells [echo of fire 3, fire 3 against Frost, frost 0, frost 0, shock 9]",
            "streamed health 5",
            "bad bytes refused",
            "descriptors " + Arrays.hashCode(descriptors));
  }
}

package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The game in the resource folder "race", in which a client predicts a runner. */
final class Race {
  private Race() {}

  static Project in(Path parent, String name) throws IOException {
    Project project = new Project(parent, name).dependsOn(Jars.PREDICTION);
    project.sources.copy("race");
    return project;
  }

  static void assertPlays(Project project) throws IOException {
    assertPlayed(project.run("game.Play", Arena.IN_MEMORY));
  }

  static void assertPlayed(Outcome run) {
    assertThat(run.orFail().lines().toList())
        .containsExactly(
            "predicted 8.0 ahead of 0.0",
            "corrected true",
            "server at 5.0 with [torch], told to nothing, aged true",
            "client at 5.0 with [torch], told to rest, aged true");
  }
}

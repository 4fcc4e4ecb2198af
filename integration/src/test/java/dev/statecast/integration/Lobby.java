package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The game in the resource folder "rooms", which the guide to rooms shows. */
final class Lobby {
  private Lobby() {}

  static Project in(Path parent, String name) throws IOException {
    Project project = new Project(parent, name).dependsOn(Jars.ROOMS);
    project.sources.copy("rooms");
    return project;
  }

  static void assertPlays(Project project, String address) throws IOException {
    assertPlayed(project.run("game.Play", address));
  }

  static void assertPlayed(Outcome run) {
    assertThat(run.orFail().lines().toList())
        .containsExactly(
            "desert 1/2",
            "the race is over: driver of race 1",
            "the race is over: driver of race 1",
            "NOT_FOUND: there is no such room",
            "in room 2")
        .inOrder();
  }
}

package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomsIT {
  @TempDir Path folder;

  @Test
  void theGuidesGamePlaysOverTcp() throws Exception {
    Project lobby = Lobby.in(folder, "lobby").strict();

    assertThat(lobby.compile().orFail()).isEmpty();
    Lobby.assertPlays(lobby.dependsOn(Jars.tcp()), Arena.OVER_TCP);
  }

  @Test
  void aModuleThatOpensNothingPlays() throws Exception {
    Project lobby =
        Lobby.in(folder, "lobby").with("module game { requires dev.statecast.rooms; }").strict();

    assertThat(lobby.compile().orFail()).isEmpty();
    Lobby.assertPlays(lobby, Arena.IN_MEMORY);
  }

  @Test
  void aSchemaWithoutTheClassesOfRoomsIsToldWhatToAdd() throws Exception {
    Project lobby = Lobby.in(folder, "lobby");
    Path race = lobby.sources.folder().resolve("game/Race.java");
    Files.writeString(race, Files.readString(race).replaceAll("@Schema.*", ""));

    assertThat(lobby.build().run("game.Play", Arena.IN_MEMORY).failure())
        .contains("put @Schema(include = RoomsSchema.class) on");
  }

  @Test
  void aGameWithALockFilePlays() throws Exception {
    String lock = "-Astatecast.lock=" + folder.resolve("game.lock");
    Lobby.in(folder, "first").options(lock, "-Astatecast.lockMode=update").build();

    Lobby.assertPlays(Lobby.in(folder, "second").options(lock).build(), Arena.IN_MEMORY);
  }
}

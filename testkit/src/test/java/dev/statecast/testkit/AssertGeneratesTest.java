package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssertGeneratesTest {
  private static final SchemaSources SOURCES =
      SchemaSources.of(
          "game.Hero",
          "package game; import dev.statecast.annotations.*;"
              + " @Replicated class Hero { @ReplicatedProperty int gold; } @Replicated class Rat { @ReplicatedProperty int teeth; }");
  private static final CompiledSchema FIRST = SOURCES.compile();
  private static final CompiledSchema SECOND =
      SOURCES.replace("game.Hero", "int", "float").replace("game.Hero", "Rat", "Bat").compile();

  private final String switchOfThisRun = System.getProperty(Golden.UPDATE, "false");
  @TempDir Path folder;

  @BeforeEach
  void writeCopies() {
    update(FIRST);
  }

  @AfterEach
  void restoreSwitch() {
    System.setProperty(Golden.UPDATE, switchOfThisRun);
  }

  @Test
  void copiesMatchWhateverTheirLineEnds() throws IOException {
    Path proto = folder.resolve("game/game.proto");
    Files.writeString(proto, Files.readString(proto).replace("\n", "\r\n"));
    FIRST.assertGenerates(folder);
  }

  @Test
  void aFailureHasADiffAndNamesTheSwitch() {
    String message = failure(SECOND, folder);
    assertThat(message).contains("-Dgolden.update=true");
    assertThat(message).contains("game/RatState.java is no longer generated");
    assertThat(message).contains("game/BatState.java has no copy");
    assertThat(message).containsMatch("\n-.*int getGold");
    assertThat(message).containsMatch("\n\\+.*float getGold");
  }

  @Test
  void aMissingFolderFails() {
    assertThat(failure(FIRST, folder.resolve("typo"))).contains("game/game.proto has no copy");
  }

  @Test
  void anUpdateDeletesOnlyWhatWasGenerated() throws IOException {
    Path own = Files.writeString(folder.resolve("game/Own.java"), "class Own {}");
    update(SECOND);
    SECOND.assertGenerates(folder);
    assertThat(Files.exists(folder.resolve("game/RatState.java"))).isFalse();
    assertThat(Files.exists(own)).isTrue();
  }

  private void update(CompiledSchema compiled) {
    System.setProperty(Golden.UPDATE, "true");
    compiled.assertGenerates(folder);
    System.setProperty(Golden.UPDATE, "false");
  }

  private static String failure(CompiledSchema compiled, Path copies) {
    return assertThrows(AssertionError.class, () -> compiled.assertGenerates(copies)).getMessage();
  }
}

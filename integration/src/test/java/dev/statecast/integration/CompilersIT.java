package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The build runs on JDK 17 and on JDK 25, and these tests use the javac of each. */
class CompilersIT {
  @TempDir Path folder;

  @Test
  void javacHasNoWarning() throws Exception {
    Project arena = Arena.in(folder, "arena").strict();
    assertThat(arena.compile().orFail()).isEmpty();
    Arena.assertPlays(arena, Arena.IN_MEMORY);
  }

  @Test
  void ecjHasNoWarningAndGeneratesTheSameBytes() throws Exception {
    Project ecj = Arena.in(folder, "ecj").using(JavaCompiler.ECJ);
    assertThat(ecj.compile().orFail()).doesNotContain(ecj.generated.toString());
    assertThat(ecj.outputs()).containsExactlyEntriesIn(Arena.in(folder, "javac").build().outputs());
    Arena.assertPlays(ecj, Arena.IN_MEMORY);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aHiddenFieldKeepsItsOwnType(JavaCompiler compiler) throws Exception {
    Path client = folder.resolve("client");
    new Project(folder, "game")
        .using(compiler)
        .options("-Astatecast.typescript=" + client)
        .with(
            "package game; @Replicated class Chest {}",
            "package game; class Body { long size; Chest held; }",
            """
            package game; @Replicated(inheritedFields = {"size", "held"})
            class Hero extends Body { String size; Hero held; }""")
        .build();
    String text = Files.readString(client.resolve("GameSchema.ts"));
    assertThat(text).contains("readonly size: bigint");
    assertThat(text).contains("readonly held: Chest | null");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void typesFromClassFilesGiveTheSameBytesAsFromSource(JavaCompiler compiler) throws Exception {
    Project arena = Arena.in(folder, "arena").using(compiler).build();
    Map<String, String> clean = arena.outputs();
    arena.rebuildOnly(Files.readString(arena.sources.folder().resolve("game/Hero.java")));
    assertThat(arena.outputs()).containsExactlyEntriesIn(clean);
    Arena.assertPlays(arena, Arena.IN_MEMORY);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aMistakeIsReportedOnItsLine(JavaCompiler compiler) throws Exception {
    Project game =
        new Project(folder, "game")
            .using(compiler)
            .with(
                "package game; @Replicated class Hero {\n@ReplicatedProperty static int count;\n}");
    String log = game.compile().failure();
    assertThat(log).contains("[StatecastStaticProperty]");
    assertThat(log).containsMatch("Hero\\.java(:| \\(at line )2");
  }

  @Test
  void fromJdk23AProcessorOnTheClassPathIsIgnored() throws Exception {
    Project arena = Arena.in(folder, "arena").dependsOn(Jars.PROCESSOR);
    arena.processors.clear();
    if (Runtime.version().feature() >= 23) {
      assertThat(arena.compile().failure()).contains("cannot find symbol");
      arena.options("-proc:full");
    }
    assertThat(arena.build().classesOf("game.GameSchema")).contains("game.Hero");
  }
}

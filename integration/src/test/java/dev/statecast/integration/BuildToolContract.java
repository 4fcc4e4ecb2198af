package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold under each real build tool, which is never asked to clean. */
abstract class BuildToolContract {
  static final String SHIP =
      "package game; @Replicated public class Ship { @ReplicatedProperty private int speed; }";
  static final String TANK =
      "package game; @Replicated public class Tank { @ReplicatedProperty int fuel; }";
  static final String TREE = "package game; @Replicated public class Tree {}";

  @TempDir Path project;
  @TempDir Path scratch;

  /** Compiles the main and the test sources, and returns the log. */
  abstract String build() throws IOException;

  abstract Path classes();

  abstract Path testClasses();

  abstract Path generatedSources();

  SourceTree sources(String set) {
    return new SourceTree(project.resolve("src").resolve(set).resolve("java"));
  }

  /** Compares with what javac makes of the same main sources in an empty folder. */
  void assertEqualsCleanBuild() throws Exception {
    Project clean = new Project(Files.createTempDirectory(scratch, "clean"), "game");
    clean.sources.copy(sources("main").folder());
    assertThat(Folders.generated(generatedSources(), classes()))
        .containsExactlyEntriesIn(clean.build().outputs());
    assertThat(schemaIn(classes())).isEqualTo(clean.classesOf("game.GameSchema"));
  }

  private static List<String> schemaIn(Path... folders) throws Exception {
    List<Path> classPath = new ArrayList<>(List.of(folders));
    Collections.addAll(classPath, Jars.ANNOTATIONS, Jars.RUNTIME, Jars.PROTOBUF);
    return Folders.classesOf("game.GameSchema", classPath);
  }

  private void buildAndExpect(String... names) throws Exception {
    build();
    assertEqualsCleanBuild();
    List<String> expected =
        Stream.of(names)
            .map(name -> "game." + name)
            .collect(Collectors.toCollection(ArrayList::new));
    assertThat(schemaIn(classes())).containsExactlyElementsIn(expected);
    expected.add("game.Dummy");
    assertThat(schemaIn(testClasses(), classes())).containsExactlyElementsIn(expected);
  }

  @Test
  void mainAndTestSchemasFollowEveryChange() throws Exception {
    SourceTree main = sources("main");
    for (String source : List.of(SHIP, TANK, TREE)) {
      main.write(source);
    }
    sources("test")
        .write(
            "package game; @Replicated class Dummy extends Ship { @ReplicatedProperty int hits; }");
    buildAndExpect("Ship", "Tank", "Tree");

    main.write(TANK.replace("int fuel", "long shells"));
    buildAndExpect("Ship", "Tank", "Tree");

    main.delete("game.Tank");
    buildAndExpect("Ship", "Tree");

    main.delete("game.Tree");
    main.write(TREE.replace("Tree", "Bush"));
    buildAndExpect("Bush", "Ship");

    main.write(TANK);
    buildAndExpect("Bush", "Ship", "Tank");

    main.write("package game; class Ferry extends Ship { Ferry(int speed) {} }");
    buildAndExpect("Bush", "Ferry", "Ship", "Tank");

    main.write(TANK.replace("int fuel", "long shells"));
    buildAndExpect("Bush", "Ferry", "Ship", "Tank");

    main.write("package game; class Ferry {}");
    buildAndExpect("Bush", "Ship", "Tank");
  }
}

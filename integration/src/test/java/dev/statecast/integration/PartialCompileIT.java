package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An IDE compiles the changed files alone, with the earlier output on the class path. */
@Tag("slow")
class PartialCompileIT {
  private static final String SHIP =
      "package game.sea; @Replicated public class Ship { @ReplicatedProperty private int speed; }";
  private static final String TANK =
      "package game.land; @Replicated public class Tank { @ReplicatedProperty int fuel; }";
  private static final String TREE = "package game.land; @Replicated public class Tree {}";

  @TempDir Path folder;

  private Project built(JavaCompiler compiler) throws IOException {
    return new Project(folder, "partial").using(compiler).with(SHIP, TANK, TREE).build();
  }

  private static void remove(Project project, String className) throws IOException {
    project.sources.delete(className);
    Files.delete(project.classes.resolve(className.replace('.', '/') + ".class"));
  }

  /** Whether the outputs of a class that is gone are deleted too is up to the IDE. */
  private void assertEqualsCleanBuild(Project project, String... sources) throws Exception {
    Project clean = new Project(folder, "clean").with(sources).build();
    assertThat(project.outputs()).containsAtLeastEntriesIn(clean.outputs());
    assertThat(project.classesOf("game.GameSchema")).isEqualTo(clean.classesOf("game.GameSchema"));
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void anEditKeepsTheOtherClasses(JavaCompiler compiler) throws Exception {
    String edited = TANK.replace("int fuel", "long shells");
    assertEqualsCleanBuild(built(compiler).rebuildOnly(edited), SHIP, edited, TREE);
  }

  @Test
  void aSchemaThatStillListsADeletedClassCannotBeCreated() throws Exception {
    Project project = built(JavaCompiler.JAVAC);
    remove(project, "game.land.Tree");
    Error thrown =
        assertThrows(NoClassDefFoundError.class, () -> project.classesOf("game.GameSchema"));
    assertThat(thrown).hasMessageThat().contains("Tree");
  }

  @Test
  void withoutTheIndexSpawnNamesTheClassThatWasLost() throws Exception {
    String main =
        """
        package game;
        @Schema public class Main {
          public static void main(String[] args) {
            try (var world = new dev.statecast.World(GameSchema.get())) {
              world.spawn(new game.land.Tree());
            }
          }
        }
        """;
    Project project = new Project(folder, "partial").with(TANK, TREE, main).build();
    project.run("game.Main").orFail();
    Files.delete(project.classes.resolve("META-INF/statecast/index.txt"));
    assertThat(project.rebuildOnly(TANK, main).run("game.Main").failure())
        .containsMatch("game.land.Tree.*[Rr]ebuild");
  }

  @Test
  void otherProcessorsStillGetTheirAnnotationsAfterADeletion() throws Exception {
    Project project = built(JavaCompiler.JAVAC).dependsOn(Jars.named("auto-value-annotations"));
    project.processors.add(Jars.named("auto-value"));
    remove(project, "game.land.Tree");
    project.rebuildOnly(
        TANK, "package game; @com.google.auto.value.AutoValue abstract class Price {}");
    assertThat(project.outputs()).containsKey("game/AutoValue_Price.java");
    assertEqualsCleanBuild(project, SHIP, TANK);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aNewClassJoins(JavaCompiler compiler) throws Exception {
    String added = "package game.sea; @Replicated public class Ferry extends Ship {}";
    assertEqualsCleanBuild(built(compiler).rebuildOnly(added), SHIP, TANK, TREE, added);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aNewSubclassJoins(JavaCompiler compiler) throws Exception {
    String added = "package game.sea; class Ferry extends Ship {}";
    assertEqualsCleanBuild(built(compiler).rebuildOnly(added), SHIP, TANK, TREE, added);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aDeletedClassLeaves(JavaCompiler compiler) throws Exception {
    Project project = built(compiler);
    remove(project, "game.land.Tree");
    assertEqualsCleanBuild(project.rebuildOnly(TANK), SHIP, TANK);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aRenamedClassHasOnlyItsNewName(JavaCompiler compiler) throws Exception {
    Project project = built(compiler);
    remove(project, "game.land.Tree");
    String renamed = TREE.replace("Tree", "Bush");
    assertEqualsCleanBuild(project.rebuildOnly(renamed), SHIP, TANK, renamed);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aClassLeavesWhenItsMarkIsRemoved(JavaCompiler compiler) throws Exception {
    assertEqualsCleanBuild(
        built(compiler).rebuildOnly(TREE.replace("@Replicated", "")), SHIP, TANK);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aDeletedClassLeavesWhenOnlyUnmarkedCodeIsCompiled(JavaCompiler compiler) throws Exception {
    Project project = built(compiler);
    remove(project, "game.land.Tree");
    assertEqualsCleanBuild(project.rebuildOnly("package game; class Menu {}"), SHIP, TANK);
  }
}

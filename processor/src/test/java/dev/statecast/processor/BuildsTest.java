package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the schema holds when one compilation does not see every class at once. */
class BuildsTest {
  private static final String A =
      "package game.a; @Replicated public class A { @ReplicatedProperty private int x; }";
  private static final String B =
      "package game.b; @Replicated public class B { @ReplicatedProperty int y; }";
  private static final String C = "package game.c; @Replicated public class C {}";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name));
  }

  private Project engine() throws IOException {
    return project("engine")
        .build(
            "package engine; @Replicated public class Pawn { @ReplicatedProperty private Weapon weapon; @ReplicatedProperty private Pose pose; }",
            "package engine; @Replicated class Weapon {}",
            "package engine; @Replicated public class Sky {}",
            "package engine; @Replicated public class Sun {}",
            "package engine; @ReplicatedStruct public class Pose { private Bone root; }",
            "package engine; @ReplicatedStruct class Bone { private enum Hidden {} private float angle; }");
  }

  @Test
  void aPartialCompileEqualsACleanOne() throws Exception {
    String edited = B.replace("int y", "long z");
    assertThat(project("partial").build(A, B, C).incremental().build(edited).outputs())
        .isEqualTo(project("clean").build(A, edited, C).outputs());
  }

  @Test
  void deletedAndUnmarkedClassesLeave() throws Exception {
    Project project = project("game").build(A, B, C, "@Replicated class D {}");
    Files.delete(project.classes.resolve("game/c/C.class"));
    project.incremental().build(A, "class D {}");
    assertThat(project.classesOf("game.GameSchema")).containsExactly("A", "B");
  }

  @Test
  void aPartialCompileRemembersTheSchemasPlace() throws Exception {
    Project project =
        project("game")
            .build(A, B, "@Schema(name = \"Arena\") package net;")
            .incremental()
            .build(C);
    assertThat(project.classesOf("net.ArenaSchema")).containsExactly("A", "B", "C");
    assertThat(project.outputs().get("net/arena.proto")).contains("message CState");
  }

  @Test
  void aStructThatIsRebuiltAloneReachesItsUsers() throws Exception {
    Project project =
        project("game")
            .build(
                "@ReplicatedStruct class Stats { int a; }",
                "@Replicated class Hero { @ReplicatedProperty Stats stats; }");
    project.incremental().build("@ReplicatedStruct class Stats { int a, b; }");
    assertThat(project.description("game.GameSchema")).contains("game.Stats.b = 2 int");
  }

  @Test
  void ancestorsAndWhatTheyUseJoinFromAnotherModule() throws Exception {
    Project game =
        project("game")
            .dependsOn(engine())
            .build(
                "@Replicated class Hero extends engine.Pawn { @ReplicatedProperty engine.Sky sky; @ReplicatedProperty List<engine.Pose> poses; }");
    assertThat(game.classesOf("game.GameSchema")).containsExactly("Hero", "Pawn", "Sky", "Weapon");
    assertThat(game.description("game.GameSchema")).contains("engine.Bone.angle = 1 float");
    Protoc.assertAgrees(game, "game");
  }

  @Test
  void includeJoinsSchemasAndClasses() throws Exception {
    Project game =
        project("game")
            .dependsOn(engine())
            .dependsOn(project("mod").build(A, B))
            .build(
                "package all; @Schema(include = {engine.GameSchema.class, game.a.A.class}) class Root { Object schema = GameSchema.get(); }");
    assertThat(game.classesOf("all.GameSchema"))
        .containsExactly("A", "Pawn", "Sky", "Sun", "Weapon");
  }

  @Test
  void aTestSchemaHoldsTheMainOneThatItHides() throws Exception {
    Project test =
        project("test")
            .dependsOn(project("main").build(A, B))
            .option("-Xlint:-processing")
            .build("@Replicated class Dummy {}");
    assertThat(test.classesOf("game.GameSchema")).containsExactly("A", "B", "Dummy");
    test.incremental().build("@Replicated class Probe {}");
    assertThat(test.classesOf("game.GameSchema")).containsExactly("A", "B", "Dummy", "Probe");
  }

  @Test
  void aTypeFromAnotherProcessorIsAwaited() throws Exception {
    Project project =
        project("game")
            .alongside(new OtherProcessor(1, "Item", "record Item(int count) {}"))
            .build(
                "@ReplicatedStruct class Bag { List<Item> items; }",
                "record Slot(Item item) {}",
                "@Replicated class Hero { @ReplicatedProperty Bag bag; }",
                "@Replicated class Chest { @ReplicatedProperty Slot slot; }",
                "package app; import game.GameSchema; class Main { GameSchema schema; }");
    assertThat(project.description("game.GameSchema")).contains("game.Item.count = 1 int");
  }

  @Test
  void javacGetsAllButOneSourceInTheRoundOfTheSchema() throws Exception {
    List<Integer> roots = new ArrayList<>();
    project("game")
        .alongside(
            new OtherProcessor((round, environment) -> roots.add(round.getRootElements().size())))
        .build(A, B);
    // Two states and two replicators, and the schema's three classes.
    assertThat(roots).containsExactly(2, 1, 6, 0).inOrder();
  }

  @Test
  void anErrorOfAnotherProcessorComesAlone() throws Exception {
    OtherProcessor failing =
        new OtherProcessor(
            (round, environment) -> {
              if (!round.processingOver()) {
                environment.getMessager().printMessage(Diagnostic.Kind.ERROR, "no");
              }
            });
    assertThat(
            project("game").alongside(failing).compile(A, B).stream()
                .map(each -> each.getMessage(Locale.ROOT))
                .toList())
        .containsExactly("no");
  }

  @Test
  void aMarkedClassFromAnotherProcessorJoins() throws Exception {
    Project project =
        project("game")
            .alongside(new OtherProcessor(1, "Made", "@Replicated class Made {}"))
            .build("@Replicated class Hero { @ReplicatedProperty int x; }");
    assertThat(project.classesOf("game.GameSchema")).containsExactly("Hero", "Made");
  }
}

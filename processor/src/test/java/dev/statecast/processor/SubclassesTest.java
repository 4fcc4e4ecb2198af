package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Subclasses without a mark, and classes without generated code. */
class SubclassesTest {
  private static final String BUFF =
      "package game.buffs; @Replicated public class Buff { @ReplicatedProperty int turns; }";
  private static final String POISON = "package other; class Poison extends game.buffs.Buff {}";
  private static final String SCHEMA = "game.buffs.GameSchema";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name));
  }

  @Test
  void theyMoveNeitherTheSchemaNorANumberAndHaveNoFile() throws Exception {
    String[] sources = {
      BUFF,
      POISON,
      "package default; class Acid extends game.buffs.Buff {}",
      "package game.buffs; class Out { @Replicated private static class Zone {} }"
    };
    Project project = project("game").build(sources);
    assertThat(
            project.description(SCHEMA).lines().filter(line -> line.startsWith("class")).toList())
        .containsExactly(
            "class Buff = 1",
            "class Zone = 2",
            "class Acid = 3 extends=Buff",
            "class Poison = 4 extends=Buff");
    assertThat(project.outputs().keySet().toString()).doesNotContainMatch("Acid|Poison|Zone");
    assertThat(project.outputs().get("game/buffs/game.proto")).contains("CLASS_NUMBER_POISON = 4");
    Protoc.assertAgrees(project, "game/buffs");

    Project locked =
        project("locked")
            .option("-Astatecast.lock=" + folder.resolve("game.lock"))
            .option("-Astatecast.lockMode=update")
            .build(sources);
    assertThat(locked.description(SCHEMA)).isEqualTo(project.description(SCHEMA));
  }

  @Test
  void aPartialCompileFollowsThem() throws Exception {
    String venom =
        "package other; @Replicated class Venom extends Poison { @ReplicatedProperty int x; }";
    String root = "@Schema package game.buffs;";
    Project project = project("game").build(root, BUFF).incremental().build(POISON);
    assertThat(project.classesOf(SCHEMA)).containsExactly("Buff", "Poison");
    project.build(venom);
    assertThat(project.outputs())
        .isEqualTo(project("clean").build(root, BUFF, POISON, venom).outputs());

    project.build(POISON.replace("class", "@ReplicatedAsParent class"));
    assertThat(project.description(SCHEMA)).contains("class Venom = 2 extends=Buff");
  }

  @Test
  void aCompilationWithNoMarkOfItsOwnGetsNothing() throws Exception {
    Project server =
        project("server")
            .dependsOn(project("game").build(BUFF))
            .build(POISON, "@ReplicatedAsParent class Scripted extends game.buffs.Buff {}");
    assertThat(server.outputs()).isEmpty();
    assertThat(Files.exists(server.classes.resolve("META-INF"))).isFalse();
  }

  @Test
  void thoseOfAnotherModuleJoinWithTheirSchemaOrAsAncestors() throws Exception {
    Project library =
        project("library")
            .build(
                BUFF,
                "package game.buffs; public class Slow extends Buff { private class A$b extends Slow {} private static class C extends Slow {} }");
    Project included =
        project("included")
            .dependsOn(library)
            .build("@Schema(include = game.buffs.GameSchema.class) class Root {}");
    assertThat(included.classesOf("game.GameSchema")).containsExactly("A$b", "Buff", "C", "Slow");
    Project extending =
        project("extending")
            .dependsOn(library)
            .build("class Frost extends game.buffs.Slow { @ReplicatedProperty int cold; }");
    assertThat(extending.classesOf("game.GameSchema")).containsExactly("Buff", "Frost", "Slow");
  }

  @Test
  void whatALibrarysLockRemembersReachesItsUsers() throws Exception {
    String knight = "package engine; @Replicated public class Knight {}";
    String hero = "package engine; @Replicated%s public class Hero {}";
    Project library = null;
    for (String source :
        List.of(knight, hero.formatted("(formerly = \"Knight\")"), hero.formatted(""))) {
      library =
          project("library" + source.length())
              .option("-Astatecast.lock=" + folder.resolve("engine.lock"))
              .option("-Astatecast.lockMode=update")
              .build(source);
    }
    Project game =
        project("game").dependsOn(library).build("@Replicated class Mage extends engine.Hero {}");
    assertThat(game.description("game.GameSchema")).contains("class Hero = 1 formerly=Knight");
  }

  @Test
  void oneBelowAGeneratedClassJoins() throws Exception {
    Project project =
        project("game")
            .alongside(new OtherProcessor(1, "Made", "class Made extends game.buffs.Buff {}"))
            .build(BUFF, "class Below extends Made { @ReplicatedProperty int x; }");
    assertThat(project.classesOf(SCHEMA)).containsExactly("Below", "Buff", "Made");
  }

  @Test
  void moreThanOneConstantHolds() throws Exception {
    String many =
        IntStream.range(0, 600)
            .mapToObj("static class Kind%d extends Buff {}"::formatted)
            .collect(Collectors.joining(" ", "package game.buffs; class Kinds {", "}"));
    Project project = project("game").build(BUFF, many);
    assertThat(project.outputs().get("game/buffs/GameSchema.java")).contains("LISTING_2");
    assertThat(project.classesOf(SCHEMA)).hasSize(601);
  }
}

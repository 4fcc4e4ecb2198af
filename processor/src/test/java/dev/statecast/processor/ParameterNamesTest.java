package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.processor.read.ParameterNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParameterNamesTest {
  private static final String HERO =
      """
      @Replicated abstract class Hero {
        @Rpc(To.AUTHORITY) void move(dev.statecast.Connection caller, float east, List<String>[] via) {}
        @Rpc(To.OWNER) abstract int ask(String question);
      }""";
  private static final String OTHER = "@Replicated class Tree {}";

  @TempDir Path folder;

  private Project project(String name) throws IOException {
    return new Project(folder.resolve(name)).option("-g:none");
  }

  @Test
  void stubsHaveTheNamesOfTheMethods() throws IOException {
    String stubs = project("game").build(HERO).outputs().get("game/HeroRpc.java");

    assertThat(stubs).contains("move(World world, Hero actor, float east, List<String>[] via)");
    assertThat(stubs).contains("ask(World world, Hero actor, String question)");
  }

  @Test
  void onlyTheStubsDependOnThem() throws Exception {
    Project first = project("first").build(HERO);
    Project second = project("second").build(HERO.replace("east", "west"));

    Map<String, String> changed = second.outputs();
    changed.entrySet().removeAll(first.outputs().entrySet());
    assertThat(changed.keySet()).containsExactly("game/HeroRpc.java");
    assertThat(second.description("game.GameSchema"))
        .isEqualTo(first.description("game.GameSchema"));
  }

  @Test
  void codeThatIsGeneratedFromAClassFileHasTheLatestNames() throws IOException {
    String edited = HERO.replace("east", "west");
    Project project = project("partial").build(HERO).incremental().build(edited).build(OTHER);
    for (String name : new String[] {"HeroState", "HeroReplicator", "HeroRpc"}) {
      Files.delete(project.classes.resolve("game/" + name + ".class"));
      Files.delete(project.generated.resolve("game/" + name + ".java"));
    }

    assertThat(project.build(OTHER).outputs())
        .isEqualTo(project("clean").build(edited, OTHER).outputs());
  }

  @Test
  void theNamesOfADeletedClassAreNotKept() throws IOException {
    Project project = project("game").build(HERO, OTHER);
    Path kept = project.classes.resolve(ParameterNames.PATH);
    assertThat(Files.readString(kept)).contains("question");

    Files.delete(project.classes.resolve("game/Hero.class"));
    project.incremental().build(OTHER);

    assertThat(Files.exists(kept)).isFalse();
  }

  @Test
  void parametersMayBeNamedLikeWhatAStubUses() throws IOException {
    Project project =
        project("game")
            .build(
                """
                @Replicated class Hero {
                  @Rpc(To.OWNER) private String tell(String world, Hero actor, int values, int caller) {
                    return world;
                  }
                }""");

    assertThat(project.outputs().get("game/HeroRpc.java"))
        .containsMatch("String world,\\s+Hero actor,");
  }
}

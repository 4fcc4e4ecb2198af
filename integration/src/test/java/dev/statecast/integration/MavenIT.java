package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Maven that runs this build, with a temporary local repository. */
@Tag("slow")
class MavenIT extends BuildToolContract {
  @TempDir static Path repository;

  @BeforeAll
  static void publish() throws IOException {
    Repository.create(repository);
  }

  @BeforeEach
  void useTheReadmesFragment() throws IOException {
    maven().writePom(Docs.fragment("README.md", "xml", "<dependencies>"));
  }

  private Maven maven() {
    return new Maven(project, repository);
  }

  @Override
  String build() throws IOException {
    return maven().run("test-compile");
  }

  @Override
  Path classes() {
    return project.resolve("target/classes");
  }

  @Override
  Path testClasses() {
    return project.resolve("target/test-classes");
  }

  @Override
  Path generatedSources() {
    return project.resolve("target/generated-sources/annotations");
  }

  @Test
  void compilingOnlyStaleFilesKeepsTheOtherClasses() throws Exception {
    sources("main").write(SHIP);
    sources("main").write(TANK);
    build();
    sources("main").write(TREE);
    assertThat(maven().run("compile", "-Dmaven.compiler.useIncrementalCompilation=false"))
        .contains("Compiling 1 source file");
    assertEqualsCleanBuild();
  }

  @Test
  void predictionIsOneMoreDependency() throws Exception {
    String fragment = Docs.fragment("README.md", "xml", "<dependencies>");
    maven().writePom(fragment.replace("statecast-transport", "statecast-prediction"));
    sources("main").copy("race");
    List<String> play = List.of("-cp", maven().compile(), "game.Play", Arena.IN_MEMORY);
    Race.assertPlayed(Command.run(project, Command.java(play)));
  }

  @Test
  void thePrintedFragmentGivesTwoProcessesThatTalkOverTcp() throws Exception {
    sources("main").copy("chat");
    String classPath = maven().compile();
    try (Command server =
        new Command(project, Command.java(List.of("-cp", classPath, "game.Server")))) {
      Outcome client =
          Command.run(
              project,
              Command.java(List.of("-cp", classPath, "game.Client", server.awaitLine("tcp://"))));
      assertThat(client.orFail()).contains("the sign says welcome");
      assertThat(server.finish().orFail()).contains("the client has left");
    }
  }
}

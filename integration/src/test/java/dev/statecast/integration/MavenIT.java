package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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
    // The profile picks a release that the outer build has downloaded.
    Files.writeString(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>example</groupId>
          <artifactId>game</artifactId>
          <version>1</version>
          %s
          <profiles><profile>
            <id>downloaded</id>
            <activation><activeByDefault>true</activeByDefault></activation>
            <build><plugins><plugin>
              <artifactId>maven-resources-plugin</artifactId>
              <version>3.5.0</version>
            </plugin></plugins></build>
          </profile></profiles>
        </project>
        """
            .formatted(Docs.fragment("README.md", "xml", "<dependencies>")));
  }

  private String maven(String... arguments) throws IOException {
    String launcher = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("maven.home"), "bin", launcher).toString(),
                "-B",
                "-ntp",
                "-Dmaven.repo.local=" + repository,
                "-Dmaven.repo.local.tail=" + Repository.DOWNLOADS));
    Collections.addAll(words, arguments);
    return Command.run(project, words).orFail();
  }

  @Override
  String build() throws IOException {
    return maven("test-compile");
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
    assertThat(maven("compile", "-Dmaven.compiler.useIncrementalCompilation=false"))
        .contains("Compiling 1 source file");
    assertEqualsCleanBuild();
  }

  @Test
  void thePrintedFragmentGivesTwoProcessesThatTalkOverTcp() throws Exception {
    sources("main").copy("chat");
    maven(
        "compile",
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
        "-Dmdep.outputFile=libraries.txt");
    String classPath =
        classes() + File.pathSeparator + Files.readString(project.resolve("libraries.txt"));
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

package dev.statecast.integration;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The Maven that runs this build, for one project and with a temporary local repository. */
record Maven(Path project, Path repository) {
  void writePom(String fragment) throws IOException {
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
            .formatted(fragment));
  }

  /** Returns the log. */
  String run(String... arguments) throws IOException {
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

  /** Compiles the project, and returns the class path to run it on. */
  String compile() throws IOException {
    run(
        "compile",
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
        "-Dmdep.outputFile=libraries.txt",
        // It would outlive the test.
        "-Dkotlin.compiler.daemon=false");
    return project.resolve("target/classes")
        + File.pathSeparator
        + Files.readString(project.resolve("libraries.txt"));
  }
}

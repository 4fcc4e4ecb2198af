package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Kotlin game, built through kapt as the guide prints it. */
@Tag("slow")
class KotlinIT {
  private static final String GUIDE = "docs/guides/kotlin.md";

  private static final String DEPENDENCIES =
      """
      <dependencies>
        <dependency>
          <groupId>dev.statecast</groupId>
          <artifactId>statecast-runtime</artifactId>
          <version>%s</version>
        </dependency>
        <dependency>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>kotlin-stdlib</artifactId>
          <version>2.4.21</version>
        </dependency>
      </dependencies>
      """
          .formatted(System.getProperty("statecast.version"));

  @TempDir Path project;
  @TempDir Path repository;

  @Test
  void theGuidesClassesReplicateAndLoad() throws Exception {
    Path sources = project.resolve("src/main/kotlin");
    new SourceTree(sources).copy("kotlin");
    assertThat(Files.readString(sources.resolve("game/Hero.kt")))
        .contains(Docs.fragment(GUIDE, "kotlin", "class Hero"));
    Maven maven = new Maven(project, Repository.create(repository));
    maven.writePom(DEPENDENCIES + Docs.fragment(GUIDE, "xml", "kapt"));

    Outcome played =
        Command.run(project, Command.java(List.of("-cp", maven.compile(), "game.PlayKt")));

    String hero = "Wizard Ann 75 FIGHTING [Item(name=rope, count=2)] true";
    assertThat(played.orFail().lines().toList())
        .containsExactly("heard hello", hero, hero, "hit for 30, with true")
        .inOrder();
  }
}

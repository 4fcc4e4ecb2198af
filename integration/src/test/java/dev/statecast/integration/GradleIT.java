package dev.statecast.integration;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gradle, offline, with a temporary home and so with a daemon of its own. */
@Tag("slow")
class GradleIT extends BuildToolContract {
  private static final Optional<Path> LAUNCHER = findLauncher();

  @TempDir static Path home;

  private static Optional<Path> findLauncher() {
    Stream<Path> inHome =
        Stream.ofNullable(System.getenv("GRADLE_HOME")).map(folder -> Path.of(folder, "bin"));
    Stream<Path> onPath =
        Pattern.compile(File.pathSeparator).splitAsStream(System.getenv("PATH")).map(Path::of);
    return Stream.concat(inHome, onPath)
        .map(folder -> folder.resolve(File.separatorChar == '/' ? "gradle" : "gradle.bat"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  @BeforeAll
  static void prepareHome() throws IOException {
    Repository.create(home.resolve("published"));
    // The timeout ends the daemon even if this JVM is killed before it can.
    Files.writeString(
        home.resolve("gradle.properties"),
        "org.gradle.daemon.idletimeout=60000\norg.gradle.jvmargs=-Xmx512m " + Command.quickStart());
  }

  @AfterAll
  static void stopDaemon() throws IOException {
    if (LAUNCHER.isPresent()) {
      gradle(home, "--stop").orFail();
    }
  }

  @BeforeEach
  void useTheManualsFragment() throws IOException {
    String missing = "Gradle is neither in GRADLE_HOME nor on the PATH";
    assertWithMessage(missing)
        .that(LAUNCHER.isPresent() || !Boolean.getBoolean("statecast.requireGradle"))
        .isTrue();
    assumeTrue(LAUNCHER.isPresent(), missing);
    Files.writeString(project.resolve("settings.gradle"), "rootProject.name = 'game'");
    Files.writeString(
        project.resolve("build.gradle"),
        """
        plugins { id 'java' }
        repositories {
          maven { url = '%s' }
          maven { url = '%s'; content { excludeGroup 'dev.statecast' } }
        }
        %s
        """
            .formatted(
                home.resolve("published").toUri(),
                Repository.DOWNLOADS.toUri(),
                Docs.fragment("docs/guides/builds.md", "groovy", "dependencies")));
  }

  private static Outcome gradle(Path folder, String... arguments) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(LAUNCHER.orElseThrow().toString(), "--gradle-user-home", home.toString()));
    Collections.addAll(words, arguments);
    return Command.run(folder, words);
  }

  @Override
  String build() throws IOException {
    return build("--info").orFail();
  }

  private Outcome build(String option) throws IOException {
    return gradle(project, "--offline", "--no-watch-fs", option, "testClasses");
  }

  @Override
  Path classes() {
    return project.resolve("build/classes/java/main");
  }

  @Override
  Path testClasses() {
    return project.resolve("build/classes/java/test");
  }

  @Override
  Path generatedSources() {
    return project.resolve("build/generated/sources/annotationProcessor/java/main");
  }

  private Map<String, FileTime> classFileTimes() throws IOException {
    Map<String, FileTime> times = new TreeMap<>();
    for (Path file : Folders.files(classes())) {
      if (file.toString().endsWith(".class")) {
        times.put(
            file.getFileName().toString().replace(".class", ""), Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  /** Changes a source, builds, and returns the game's own classes that were compiled again. */
  private Set<String> recompiledAfter(String source) throws Exception {
    Map<String, FileTime> before = classFileTimes();
    sources("main").write(source);
    String log = build();
    assertThat(log).contains("Incremental compilation of");
    assertThat(log).doesNotContain("Full recompilation is required");
    assertEqualsCleanBuild();
    Map<String, FileTime> changed = classFileTimes();
    changed.entrySet().removeAll(before.entrySet());
    changed
        .keySet()
        .removeIf(
            name -> !Files.exists(sources("main").folder().resolve("game/" + name + ".java")));
    changed.remove("package-info");
    return changed.keySet();
  }

  @Test
  void theLockFileIsCheckedWhenItOrAClassChanges() throws Exception {
    Files.writeString(
        project.resolve("build.gradle"),
        Docs.fragment("docs/guides/builds.md", "groovy", "game.lock"),
        StandardOpenOption.APPEND);
    sources("main").write(SHIP);
    sources("main").write(TANK);
    build("-PlockMode=update").orFail();
    build();

    sources("main").write(TANK.replace("int fuel;", "int fuel, shells;"));
    assertThat(build("--quiet").failure()).containsMatch("(?s)StatecastStaleLock.*shells");
    sources("main").write(TANK);
    build();

    Files.delete(project.resolve("game.lock"));
    assertThat(build("--quiet").failure()).contains("StatecastStaleLock");
  }

  @Test
  void stubsKeepTheirParametersNamesThoughClassFilesLackThem() throws Exception {
    Files.writeString(
        project.resolve("build.gradle"),
        "compileJava.options.debug = false",
        StandardOpenOption.APPEND);
    sources("main")
        .write(SHIP.replace("speed;", "speed; @Rpc(To.OWNER) void steer(float bearing) {}"));
    sources("main").write(TANK);
    build();

    assertThat(recompiledAfter(TANK.replace("fuel", "shells"))).containsExactly("Tank");
    assertThat(Files.readString(generatedSources().resolve("game/ShipRpc.java")))
        .contains("float bearing");
  }

  @Test
  void aChangeRecompilesLittle() throws Exception {
    String menu =
        "package game; class Menu { @Override public String toString() { return \"old\"; } }";
    sources("main").copy("arena");
    for (String source : List.of(menu, TANK, "package game; class Credits {}")) {
      sources("main").write(source);
    }
    build();
    // Play uses generated code, which Gradle always makes again.
    assertThat(recompiledAfter(menu.replace("old", "new"))).containsExactly("Menu", "Play");
    assertThat(recompiledAfter(TANK.replace("fuel", "shells"))).containsExactly("Tank", "Play");
    sources("main").delete("game.Tank");
    assertThat(recompiledAfter(menu)).containsExactly("Menu", "Play");
    assertThat(recompiledAfter(menu.replace("old", "newer"))).containsExactly("Menu", "Play");
  }
}

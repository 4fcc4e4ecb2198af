package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Run with {@code -Dgolden.update=true} to accept new output, and read the diff. */
class GoldenTest {
  private static final Path INPUT = Path.of("src/test/resources/golden/input/game");
  private static final Path EXPECTED = Path.of("src/test/resources/golden/output");

  @TempDir static Path folder;
  private static Project project;

  @BeforeAll
  static void build() throws IOException {
    project =
        new Project(folder.resolve("sorted"))
            .withPrediction()
            .option("-Xdoclint:all,-missing")
            .build(sources());
  }

  private static List<JavaFileObject> sources() throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    for (Path file : files(INPUT)) {
      sources.add(
          JavaFileObjects.forSourceString(
              "game." + file.getFileName().toString().replace(".java", ""),
              Files.readString(file)));
    }
    return sources;
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @Test
  void outputEqualsTheCommittedCopy() throws IOException {
    Map<String, String> actual = project.outputs();
    if (Boolean.getBoolean("golden.update")) {
      for (Path stale : files(Files.createDirectories(EXPECTED))) {
        Files.delete(stale);
      }
      for (Map.Entry<String, String> output : actual.entrySet()) {
        Files.createDirectories(EXPECTED.resolve(output.getKey()).getParent());
        Files.writeString(EXPECTED.resolve(output.getKey()), output.getValue());
      }
    }
    assertThat(files(EXPECTED))
        .containsExactlyElementsIn(actual.keySet().stream().map(EXPECTED::resolve).toList());
    for (Map.Entry<String, String> output : actual.entrySet()) {
      assertWithMessage("%s (-Dgolden.update=true accepts a change)", output.getKey())
          .that(output.getValue())
          .isEqualTo(Files.readString(EXPECTED.resolve(output.getKey())));
    }
  }

  @Test
  void theOrderOfFilesDoesNotMatter() throws IOException {
    List<JavaFileObject> reversed = sources();
    Collections.reverse(reversed);
    Project other = new Project(folder.resolve("reversed")).withPrediction().build(reversed);
    assertThat(other.outputs()).isEqualTo(project.outputs());
    assertThat(
            Files.mismatch(
                other.classes.resolve("game/game.desc"), project.classes.resolve("game/game.desc")))
        .isEqualTo(-1);
  }

  @Test
  void theOrderOfMembersDoesNotMatter() throws IOException {
    String template =
        "@Replicated class Hero { enum Mode { %s } @ReplicatedProperty private Mode %s; }";
    assertThat(
            new Project(folder.resolve("ab")).build(template.formatted("A, B", "a, b")).outputs())
        .isEqualTo(
            new Project(folder.resolve("ba")).build(template.formatted("B, A", "b, a")).outputs());
  }

  @Test
  void theDescriptorSetIsProtocs() throws Exception {
    Protoc.assertAgrees(project, "game");
  }
}

package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every Java or TypeScript block of the README and the docs is from a file that is compiled. */
class ExcerptsTest {
  private static final Path ROOT = Path.of("..");
  private static final List<String> SOURCE_FOLDERS =
      List.of(
          "tests/src/test/java/dev/statecast/tests/docs",
          "tests/src/test/java/dev/statecast/tests/types",
          "tests/src/test/java/dev/statecast/tests/networks",
          "tests/target/generated-test-sources",
          "adapters/gdx/src/test/java",
          "adapters/micrometer/src/test/java",
          "integration/src/test/resources/rooms",
          "integration/src/test/resources/typescript",
          "sample-game/web/src",
          "typescript/test",
          "sample-game/src/main/java",
          "sample-game/src/test/java",
          "processor/src/test/resources/golden");

  @Test
  void everyJavaBlockIsAnExcerpt() throws IOException {
    assertExcerpts("java", ".java");
  }

  @Test
  void everyTypeScriptBlockIsAnExcerpt() throws IOException {
    assertExcerpts("ts|typescript", ".ts");
  }

  private static void assertExcerpts(String language, String suffix) throws IOException {
    List<String> sources = new ArrayList<>();
    for (String folder : SOURCE_FOLDERS) {
      for (Path file : files(folder, suffix)) {
        sources.add(Files.readString(file));
      }
    }
    List<Path> pages = new ArrayList<>(files("README.md", ".md"));
    pages.addAll(files("docs", ".md"));
    assertThat(pages).isNotEmpty();
    List<String> strays = new ArrayList<>();
    for (Path page : pages) {
      for (Excerpt excerpt : Excerpt.allIn(Files.readString(page), language)) {
        if (sources.stream().noneMatch(excerpt::isIn)) {
          strays.add(ROOT.relativize(page) + ":" + excerpt.line());
        }
      }
    }
    assertWithMessage("blocks that match no file in %s", SOURCE_FOLDERS).that(strays).isEmpty();
  }

  @Test
  void aBlockMatchesOnlyItsOwnLinesInOrder() {
    Excerpt excerpt =
        Excerpt.allIn("Text\n```java\na();\nb();\n// ...\nd();\n```\nMore", "java").get(0);
    assertThat(excerpt.isIn("  a();\n\n  b();\n  c();\n  d();")).isTrue();
    assertThat(excerpt.isIn("a();\nc();\nb();\nd();")).isFalse();
    assertThat(excerpt.isIn("d();\na();\nb();")).isFalse();
    assertThat(excerpt.isIn("a();\nb(1);\nd();")).isFalse();
  }

  private static List<Path> files(String place, String suffix) throws IOException {
    if (Files.notExists(ROOT.resolve(place))) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(ROOT.resolve(place))) {
      return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}

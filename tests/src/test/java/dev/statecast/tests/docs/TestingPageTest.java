package dev.statecast.tests.docs;

import dev.statecast.testkit.SchemaSources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What docs/guides/testing.md shows and the sample game does not. */
class TestingPageTest {
  private static final Path GOLDEN = Path.of("../processor/src/test/resources/golden");

  @Test
  void generatedFilesEqualTheirCopies() {
    SchemaSources.in(GOLDEN.resolve("input")).compile().assertGenerates(GOLDEN.resolve("output"));
  }
}

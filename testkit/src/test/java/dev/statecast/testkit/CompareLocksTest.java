package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareLocksTest {
  private static final String RELEASED =
      """
      statecast-lock 1
      class Hero = 1
      Hero.bag = 1 list<int>
      Hero.mana = 2 int removed=true
      """;
  private static final String SAFE = RELEASED + "Hero.age = 3 int\n";
  private static final String BROKEN = SAFE.replace("list<int>", "set<int>");

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  @Test
  void noChangeSucceeds() throws IOException {
    assertThat(compare(RELEASED, "--markdown")).isEqualTo(0);
    assertPrinted("The schema has not changed.");
  }

  @Test
  void aSafeChangeSucceeds() throws IOException {
    assertThat(compare(SAFE)).isEqualTo(0);
    assertPrinted("safe: Hero.age was added", "Schema changes: 0 breaking, 1 safe.");
  }

  @Test
  void aBreakFailsAndComesFirst() throws IOException {
    assertThat(compare(BROKEN, "--accept=Hero.age,Hero")).isEqualTo(1);
    assertPrinted(
        "breaking: Hero.bag changed its type from list<int> to set<int>",
        "safe: Hero.age was added",
        "Schema changes: 1 breaking, 1 safe.");
  }

  @Test
  void anAcceptedBreakIsStillShown() throws IOException {
    assertThat(compare(BROKEN, "--accept=Hero.age,Hero.bag")).isEqualTo(0);
    assertThat(out.toString()).startsWith("breaking, accepted: Hero.bag");
  }

  @Test
  void markdownIsATable() throws IOException {
    assertThat(compare(BROKEN, "--markdown")).isEqualTo(1);
    assertPrinted(
        "Schema changes: 1 breaking, 1 safe.",
        "",
        "| verdict | subject | change |",
        "|---|---|---|",
        "| **breaking** | Hero.bag | changed its type from list\\<int\\> to set\\<int\\> |",
        "| safe | Hero.age | was added |");
  }

  @Test
  void aLockThatWasMadeAfreshBreaks() throws IOException {
    assertThat(compare("statecast-lock 1\nclass Hero = 1\nHero.age = 1 int")).isEqualTo(1);
    assertPrinted(
        "breaking: Hero.age has the number 1, which was bag's",
        "breaking: Hero.mana is gone, and its number 2 is not reserved",
        "Schema changes: 2 breaking, 0 safe.");
  }

  @Test
  void whatCannotBeReadIsNeitherSafeNorBreaking() throws IOException {
    assertThat(compare(RELEASED + "=======")).isEqualTo(2);
    assertThat(err.toString()).contains("current.lock cannot be read: line 5: a merge conflict");
    assertThat(run("absent.lock", "absent.lock")).isEqualTo(2);
    assertThat(err.toString()).contains("absent.lock does not exist");
    assertThat(run("one.lock")).isEqualTo(2);
    assertThat(err.toString()).contains("Missing required parameter: 'CURRENT'");
    assertPrinted();
  }

  @Test
  void helpNamesTheOptionsAndTheStatuses() {
    assertThat(run("--help")).isEqualTo(0);
    assertThat(out.toString()).containsMatch("(?s)RELEASED.*CURRENT.*--markdown.*Exit status");
  }

  @Test
  void theProcessExitsWithTheStatus() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                CompareLocks.class.getName(),
                write("released.lock", RELEASED),
                write("current.lock", BROKEN))
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("1 breaking");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  private int compare(String current, String... options) throws IOException {
    Stream<String> files =
        Stream.of(write("released.lock", RELEASED), write("current.lock", current));
    return run(Stream.concat(Stream.of(options), files).toArray(String[]::new));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private int run(String... args) {
    return CompareLocks.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
  }

  private void assertPrinted(String... lines) {
    assertThat(out.toString().lines().toList()).containsExactlyElementsIn(lines).inOrder();
  }
}

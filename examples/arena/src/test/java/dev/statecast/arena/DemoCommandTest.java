package dev.statecast.arena;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class DemoCommandTest {
  private final StringWriter output = new StringWriter();

  @ParameterizedTest
  @ValueSource(strings = {"--lag 150 --loss 5", "--lag 150 --jitter 20 --loss 5", "--lag 250"})
  void theTargetsAreMetWithPredictionAndMissedWithout(String options) {
    int status = demo(options);

    assertWithMessage(output.toString()).that(status).isEqualTo(0);
    assertThat(output.toString()).containsMatch("verdict +pass +fail");
  }

  @Test
  void aRoundTripPastTheLongestRewindFails() {
    assertThat(demo("--lag 1000")).isEqualTo(1);
    assertThat(output.toString()).containsMatch("verdict +fail +fail");
  }

  @ParameterizedTest
  @CsvSource({
    "--lag -1, --lag must be from 0 to 1000",
    "--lag slow, is not an int",
    "--jitter 201, --jitter must be from 0 to 200",
    "--loss 51, --loss must be from 0 to 50",
    "--loss NaN, --loss must be from 0 to 50",
    "--bots 0, --bots must be from 1 to 15",
    "--ping 5, Unknown options"
  })
  void aBadOptionIsExplained(String options, String message) {
    assertThat(demo(options)).isEqualTo(2);
    assertThat(output.toString()).contains(message);
    assertThat(output.toString()).doesNotContain("Exception");
  }

  private int demo(String options) {
    PrintWriter writer = new PrintWriter(output);
    return new CommandLine(new Main())
        .setOut(writer)
        .setErr(writer)
        .execute(("demo --headless " + options).split(" ", -1));
  }
}

package dev.statecast.arena;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"--lag 150 --loss 5", "--lag 150 --jitter 20 --loss 5", "--lag 250"})
  void theTargetsAreMetWithPredictionAndMissedWithout(String options) {
    Run run = demo(options);

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output()).containsMatch("verdict +pass +fail");
  }

  @Test
  void aRoundTripPastTheLongestRewindFails() {
    Run run = demo("--lag 1000");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).containsMatch("verdict +fail +fail");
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
    Run run = demo(options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.output()).contains(message);
    assertThat(run.output()).doesNotContain("Exception");
  }

  private static Run demo(String options) {
    return Run.of("demo --headless " + options);
  }
}

package dev.statecast.arena;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuelCommandTest {
  @ParameterizedTest
  @CsvSource({"--lag 150 --loss 5, 3", "--lag 150 --jitter 30 --loss 5 --mesh --players 4, 4"})
  void peersRollBackAndEndEqual(String options, int players) {
    Run run = duel(options);

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output().lines().filter(line -> line.matches(".* 10000 +[1-9].*")).count())
        .isEqualTo(players);
    assertThat(run.output()).contains("pass: there were rollbacks, and all end equal");
  }

  @Test
  void lockStepPassesWithNoRollback() {
    Run run = duel("--lag 150 --loss 5 --max-rollback 0");

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output()).containsMatch("host +10000 +0 +0 ");
    assertThat(run.output()).contains("pass: no peer rolled back, and all end equal");
  }

  @Test
  void aMatchWithNoRollbackFails() {
    Run run = duel("--lag 0 --players 2");

    assertWithMessage(run.output()).that(run.status()).isEqualTo(1);
    assertThat(run.output()).contains("fail: there was no rollback");
  }

  @ParameterizedTest
  @CsvSource({
    "--loss 51, --loss must be from 0 to 50",
    "--players 1, --players must be from 2 to 8",
    "--players 9, --players must be from 2 to 8",
    "--max-rollback -1, --max-rollback must be from 0 to 60",
    "--record no/such/folder, --record needs a file in a folder that exists",
    "--record ., --record needs a file in a folder that exists"
  })
  void aBadOptionIsExplained(String options, String message) {
    Run run = duel(options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.output()).contains(message);
    assertThat(run.output()).doesNotContain("Exception");
  }

  private static Run duel(String options) {
    return Run.of("duel --headless " + options);
  }
}

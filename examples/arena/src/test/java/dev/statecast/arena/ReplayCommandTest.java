package dev.statecast.arena;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.NetworkConditions;
import dev.statecast.arena.net.DuelTerms;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.trial.DuelTrial;
import dev.statecast.prediction.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
  @TempDir static Path folder;
  private static Path file;
  private static Run duel;

  @BeforeAll
  static void recordADuel() {
    file = folder.resolve("a duel.match");
    duel = Run.of("duel --headless --loss 5 --record", file);
  }

  @Test
  void aRecordingPlaysToTheSameEnd() {
    String[] host = duel.output().lines().toList().get(2).split(" +", -1);

    Run run = Run.of("replay", file);

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output().strip())
        .isEqualTo(
            "10000 steps played as recorded, to the checksum "
                + host[6]
                + " and the knockouts "
                + host[7]);
  }

  @Test
  void aRecordingOfOtherRulesFails() throws IOException {
    Path other = folder.resolve("other.match");
    try (DuelTrial trial = new DuelTrial(new DuelTerms(2, false, 0), NetworkConditions.perfect())) {
      trial
          .host()
          .onStep(
              step -> {
                if (step.number() == 50) {
                  step.world().all(Fighter.class).get(0).lives++;
                  trial.host().finish();
                }
              });
      Recording recording = trial.host().record();
      trial.play();
      recording.save(other);
    }

    assertRefused(other, "step 50");
  }

  @Test
  void aBadFileGetsOneLine() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Path bad = folder.resolve("bad.match");

    assertRefused(bad, "no such file");
    assertRefused(folder, "it is a directory");
    assertRefused(Files.write(bad, Arrays.copyOf(bytes, bytes.length / 2)), "cut short");
    assertRefused(Files.writeString(bad, "a shopping list"), "not a Statecast recording");
    bytes[bytes.length - 6] ^= 1;
    assertRefused(Files.write(bad, bytes), "corrupt");
  }

  private static void assertRefused(Path path, String cause) {
    Run run = Run.of("replay", path);

    assertWithMessage(run.output()).that(run.status()).isEqualTo(1);
    assertThat(run.output().lines().toList()).hasSize(1);
    assertThat(run.output()).contains(path.toString());
    assertThat(run.output()).contains(cause);
  }
}

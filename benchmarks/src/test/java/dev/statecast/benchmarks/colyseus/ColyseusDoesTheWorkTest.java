package dev.statecast.benchmarks.colyseus;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Colyseus gets the changes that the others get, and its client ends with the same values. */
@Tag("slow")
class ColyseusDoesTheWorkTest {
  private static final int ACTORS = 300;
  private static Colyseus colyseus;

  @BeforeAll
  static void install() throws InterruptedException {
    try {
      colyseus = Colyseus.install();
    } catch (IOException e) {
      abort("Colyseus is skipped, as " + e.getMessage());
    }
  }

  @ParameterizedTest
  @CsvSource({"TYPICAL, false, 0", "BUSY, false, 0", "TYPICAL, true, 0.008"})
  void replicasEqualTheJavaWorkload(Mix mix, boolean rounded, double error) throws Exception {
    int frames = Recording.FORWARD_FRAMES;
    Workload workload = new Workload(ACTORS, mix);
    for (int i = 0; i < frames; i++) {
      workload.advance();
    }
    // The recording plays once round its loop first.
    List<String> replicas = colyseus.replay(ACTORS, mix, rounded, 3 * frames);
    assertThat(replicas).hasSize(ACTORS);
    for (int i = 0; i < ACTORS; i++) {
      Map<String, String> expected = properties(Recording.json(workload.characters().get(i)));
      Map<String, String> actual = properties(replicas.get(i));
      assertThat(actual).hasSize(16);
      for (String name : List.of("x", "y", "z", "yaw", "vx", "vy", "vz")) {
        double off =
            Double.parseDouble(actual.remove(name)) - Double.parseDouble(expected.remove(name));
        double wrapped = rounded && name.equals("yaw") ? Math.IEEEremainder(off, 2 * Math.PI) : off;
        assertWithMessage(name).that(wrapped).isWithin(error).of(0);
      }
      assertThat(actual).isEqualTo(expected);
    }
  }

  @Test
  void everyFrameOfTheLoopChangesAsMuchAsTheMixSays() throws Exception {
    // Each changed actor has a marker and an id of one byte. A float takes 5 bytes, a health 2.
    int frameBytes = 10 * (2 + 3 * 5) + 2;
    for (Colyseus.Iteration iteration :
        colyseus.measure(
            100, Mix.TYPICAL, Side.SEND, false, Duration.ZERO, Duration.ofMillis(80))) {
      assertThat(iteration.bytes()).isWithin(2).of(frameBytes);
    }
  }

  @Test
  void theTypeScriptClientEndsWithTheSameValues() throws Exception {
    Decoders.build();
    for (Mix mix : List.of(Mix.TYPICAL, Mix.BUSY)) {
      assertDoesNotThrow(() -> Decoders.measure(ACTORS, mix, Duration.ZERO));
    }
  }

  private static Map<String, String> properties(String flatJson) {
    return Arrays.stream(flatJson.replaceAll("[{}\"]", "").split(","))
        .map(pair -> pair.split(":"))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}

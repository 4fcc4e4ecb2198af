package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server ticks every 50 ms and the client draws every 10, each by a clock of its own. */
class ClockJumpsTest {
  private static final int RECOVERY_MILLIS = 3000;

  @Replicated
  static class ClockedRunner {
    @ReplicatedProperty double x;
  }

  private long serverMillis;
  private long clientMillis;
  private final World server = worldOn(() -> serverMillis);
  private final World client = worldOn(() -> clientMillis);
  private final ClockedRunner runner = new ClockedRunner();
  private final Interpolation.Track<ClockedRunner> x =
      client.interpolate(ClockedRunner.class, Duration.ofMillis(100)).linear(each -> each.x);

  @BeforeEach
  void connect() {
    server.spawn(runner);
    client.connect(server.listen("mem://clock-jumps"));
    run(2000, 10, 10);
    assertSmooth();
  }

  @AfterEach
  void close() {
    client.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {-3_600_000, -10_000, -400, -120, -60, 60, 120, 400, 10_000})
  void theServersClockJumps(int millis) {
    serverMillis += millis;
    assertRecovers();
  }

  @ParameterizedTest
  @ValueSource(ints = {-3_600_000, -10_000, -400, -120, -60, 60, 120, 400, 10_000})
  void theClientsClockJumps(int millis) {
    clientMillis += millis;
    assertRecovers();
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 450, 1300, 10_000})
  void theServersClockStops(int millis) {
    run(millis, 0, 10);
    assertRecovers();
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 450, 1300, 10_000})
  void theClientsClockStops(int millis) {
    run(millis, 10, 0);
    assertRecovers();
  }

  @Test
  void theServerSleepsWithItsClock() {
    for (int draw = 0; draw < 1000; draw++) {
      clientMillis += 10;
      client.tick();
    }
    assertRecovers();
  }

  private static World worldOn(LongSupplier millis) {
    return new World(
        GameSchema.get(), WorldOptions.defaults().withClock(() -> millis.getAsLong() * 1_000_000));
  }

  private void assertRecovers() {
    run(RECOVERY_MILLIS, 10, 10);
    assertSmooth();
  }

  /** It moves by 1 in each draw, and is shown about the delay behind. */
  private void assertSmooth() {
    List<Double> drawn = run(1000, 10, 10);
    for (int i = 1; i < drawn.size(); i++) {
      assertThat(drawn.get(i) - drawn.get(i - 1)).isWithin(0.06).of(1);
    }
    assertThat(runner.x - drawn.get(drawn.size() - 1)).isWithin(3).of(6);
  }

  private List<Double> run(int millis, int serverStep, int clientStep) {
    List<Double> drawn = new ArrayList<>();
    for (int elapsed = 0; elapsed < millis; elapsed += 10) {
      serverMillis += serverStep;
      clientMillis += clientStep;
      if (elapsed % 50 == 0) {
        runner.x += 5;
        server.tick();
      }
      client.tick();
      client.all(ClockedRunner.class).forEach(replica -> drawn.add(x.get(replica)));
    }
    return drawn;
  }
}

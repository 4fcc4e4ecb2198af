package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.Interpolation;
import dev.statecast.NetworkConditions;
import dev.statecast.ReplicationException;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewindingTest {
  record Aim(boolean fires, float x) {}

  @Replicated
  static class Sprinter {
    @ReplicatedProperty(precision = 0.01)
    float x;

    @ReplicatedProperty Vector2 place = new Vector2();
    @ReplicatedProperty final float[] bones = {0, 0};
    @ReplicatedProperty int health = 100_000;
    @ReplicatedProperty List<String> marks = new ArrayList<>();
  }

  @Replicated
  static class Marksman {
    @ReplicatedProperty int shots;
    Consumer<Sprinter> onHit = target -> {};
    final List<Float> lags = new ArrayList<>();
    int hits;

    @Predicted
    void shoot(Aim aim, Step step) {
      if (aim.fires()) {
        shots++;
        Sprinter target = step.world().all(Sprinter.class).get(0);
        float present = target.x;
        step.rewind(
            () -> {
              lags.add(present - target.x);
              if (Math.abs(target.x - aim.x()) < 0.05f
                  && Math.abs(target.place.x - aim.x()) < 0.05f
                  && Math.abs(target.bones[1] - aim.x()) < 0.05f) {
                hits++;
                onHit.accept(target);
              }
            });
      }
    }
  }

  private final Sprinter runner = new Sprinter();
  private Match match;
  private Marksman marksman;
  private Interpolation.Track<Sprinter> drawn;

  @AfterEach
  void close() {
    match.close();
  }

  /** The runner covers 6 units a second, and turns every two seconds or never. */
  private void start(NetworkConditions conditions, Duration delay, boolean turns) {
    match = new Match(conditions, WorldOptions.defaults());
    match.server.spawn(runner);
    match.onServer.rewindable(Sprinter.class);
    match.onServer.onStep(
        step -> {
          runner.x += turns && step.number() / 120 % 2 == 0 ? -0.1f : 0.1f;
          runner.place.x = runner.x;
          runner.bones[1] = runner.x;
        });
    drawn =
        delay == null
            ? each -> each.x
            : match.onClient.smooth(Sprinter.class, delay).linear(each -> each.x);
    match.play(400);
    int[] steps = {0};
    match.onClient.input(
        Aim.class, () -> new Aim(steps[0]++ % 3 == 0, (float) drawn.get(match.copy(runner))));
    marksman = match.own(new Marksman());
  }

  @ParameterizedTest
  @CsvSource({
    "0,100,0",
    "50,100,0",
    "150,100,0",
    "250,100,0",
    "150,100,0.05",
    "250,200,0.05",
    "150,,0",
    "250,,0.05"
  })
  void aShotAtTheDrawnRunnerHits(int roundTrip, Integer delayMillis, double loss) {
    start(
        Match.lag(roundTrip).withJitter(Duration.ofMillis(20)).withLoss(loss),
        delayMillis == null ? null : Duration.ofMillis(delayMillis),
        true);
    match.network.setDatagrams(loss > 0);

    match.play(3000);

    assertThat(marksman.shots).isGreaterThan(950);
    assertThat((double) marksman.hits / marksman.shots).isAtLeast(0.99);
  }

  @Test
  void aServerThatTicksSlowlyRewindsBetweenItsFrames() {
    start(Match.lag(150), Duration.ofMillis(100), true);

    for (int frame = 0; frame < 3000; frame++) {
      match.network.advance(Match.FRAME);
      match.client.tick();
      if (frame % 3 == 0) {
        match.server.tick();
      }
    }

    assertThat((double) marksman.hits / marksman.shots).isAtLeast(0.99);
  }

  @Test
  void aShotAtThePictureOfTheFrameBeforeHits() {
    start(Match.lag(150), Duration.ofMillis(100), true);
    float[] picture = {(float) drawn.get(match.copy(runner))};
    match.onClient.input(Aim.class, () -> new Aim(true, picture[0]));

    for (int frame = 0; frame < 600; frame++) {
      match.play(1);
      picture[0] = (float) drawn.get(match.copy(runner));
    }

    assertThat((double) marksman.hits / marksman.shots).isAtLeast(0.99);
  }

  @Test
  void aShotAtARunnerThatStallsAndCatchesUpHits() {
    start(Match.lag(100), Duration.ofMillis(50), false);
    match.network.setDatagrams(true);

    for (int frame = 0; frame < 3000; frame++) {
      match.network.setConditions(Match.lag(100).withLoss(frame % 100 < 8 ? 1 : 0));
      match.play(1);
    }

    assertThat((double) marksman.hits / marksman.shots).isAtLeast(0.99);
  }

  @Test
  void withoutLagCompensationTheSameShotsMiss() {
    start(Match.lag(150), Duration.ofMillis(100), false);
    match.onClient.setLagCompensation(false);

    match.play(300);

    assertThat(marksman.shots).isGreaterThan(80);
    assertThat(marksman.hits).isAtMost(1);
  }

  @Test
  void anOlderViewIsCapped() {
    start(Match.lag(150), Duration.ofSeconds(4), false);
    match.play(100);
    assertThat(Collections.max(marksman.lags)).isWithin(0.15f).of(0.6f * 6);

    match.onServer.setMaxRewind(Duration.ofMillis(200));
    marksman.lags.clear();
    match.play(100);

    assertThat(Collections.max(marksman.lags)).isWithin(0.15f).of(0.2f * 6);
    assertThat(marksman.hits).isEqualTo(0);
  }

  @Test
  void thePresentComesBackInItsOwnObjectsWithWhatTheHitChanged() {
    start(Match.lag(150), Duration.ofMillis(100), false);
    Vector2 place = runner.place;
    marksman.onHit =
        target -> {
          target.health -= 10;
          target.place.y += 1;
          target.marks.add("hit");
        };
    float expected = runner.x;

    for (int i = 0; i < 300; i++) {
      match.play(1);
      expected += 0.1f;
    }

    assertThat(marksman.hits).isGreaterThan(80);
    assertThat(runner.x).isEqualTo(expected);
    assertThat(runner.place).isSameInstanceAs(place);
    assertThat(runner.health).isEqualTo(100_000 - 10 * marksman.hits);
    assertThat(place.y).isWithin(0.01f).of(marksman.hits);
    assertThat(runner.marks).hasSize(marksman.hits);
  }

  @Test
  void aHitTestThatThrowsLeavesThePresent() {
    start(Match.lag(150), Duration.ofMillis(100), false);
    float[] present = {0};
    match.onServer.onStep(step -> present[0] = runner.x);
    marksman.onHit =
        target -> {
          throw new IllegalStateException("bang");
        };
    float start = runner.x;
    long steps = match.onServer.steps();

    assertThrows(ReplicationException.class, () -> match.play(100));

    assertThat(present[0]).isWithin(0.01f).of(start + 0.1f * (match.onServer.steps() - steps));
  }
}

package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Match;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.match.Party.Gamer;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No peer stays ahead of the others. */
class PacingTest {
  @ParameterizedTest
  @ValueSource(doubles = {0.9, 0.999, 1, 1.1})
  void aGuestStaysLevelWhateverItsClock(double speed) {
    AtomicLong nanos = new AtomicLong();
    WorldOptions options = WorldOptions.defaults().withConditions(Party.lag(100));
    try (World first = new World(GameSchema.get(), WorldOptions.defaults().withClock(nanos::get));
        World second =
            new World(GameSchema.get(), options.withClock(() -> (long) (nanos.get() * speed)))) {
      String address = first.listen("mem://pacing" + speed);
      Match host = Match.host(first, Party.TWO);
      Match guest = Match.join(second, second.connect(address));
      long waited = 0;
      for (int frame = 0; frame < 3000; frame++) {
        nanos.addAndGet(Party.FRAME.toNanos());
        first.tick();
        second.tick();
        if (frame <= 600) {
          waited = host.waitedSteps() + guest.waitedSteps();
        } else {
          assertWithMessage("frame %s", frame)
              .that(Math.abs(guest.step() - host.step()))
              .isAtMost(Math.abs(speed - 1) > 0.01 ? 3 : 1);
        }
      }
      assertThat(host.waitedSteps() + guest.waitedSteps()).isEqualTo(waited);
      assertThat(host.step()).isAtLeast(2900);
    }
  }

  @Test
  void afterAPauseAllAreLevelAgainAndEachFrameHasOneStep() {
    try (Party party = new Party(Party.THREE, 100)) {
      party.start(2).play(120);
      for (Gamer paused : party.gamers) {
        paused.isPaused = true;
        party.play(150);
        paused.isPaused = false;
        party.play(420);
        int uneven = 0;
        for (int frame = 0; frame < 300; frame++) {
          long before = party.get(1).match.step();
          party.play(1);
          uneven += party.get(1).match.step() == before + 1 ? 0 : 1;
          party.gamers.forEach(
              each ->
                  assertThat(Math.abs(each.match.step() - party.host.match.step())).isAtMost(2));
        }
        assertThat(uneven).isAtMost(3);
      }
      party.assertEqual();
    }
  }
}

package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.prediction.MatchOptions;
import dev.statecast.tests.match.Party.Gamer;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Honest peers stay in a match whatever its rate, and their own. */
class OddSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "1, 60, 0, 300, 0, false, 5000",
    "20, 5, 5, 100, 20, true, 5000",
    "60, 1000, 0, 40, 0, false, 100",
    "1000, 10, 250, 100, 5, false, 5000"
  })
  void nobodyIsDropped(
      int rate, int ticks, int rollback, int lag, int loss, boolean datagrams, int timeout) {
    MatchOptions options =
        MatchOptions.of(rate)
            .withSeed(1)
            .withPlayers(2, 3)
            .withMaxRollback(rollback)
            .withTimeout(Duration.ofMillis(timeout));
    try (Party party = new Party(options, Party.lag(lag).withLoss(loss / 100.0).withSeed(1))) {
      party.network.setDatagrams(datagrams);
      party.join();
      Gamer late = null;
      int seconds = rate * ticks > 50_000 ? 14 : 40;
      for (int tick = 0; tick < seconds * ticks; tick++) {
        late = tick == 6 * ticks ? party.join() : late;
        party.network.advance(Duration.ofNanos(1_000_000_000 / ticks));
        party.network.tick();
      }

      party.gamers.forEach(each -> assertThat(each.match.stopReason()).isNull());
      assertThat(late.match.players()).containsExactly(0, 1, 2);
      assertThat((double) party.host.match.step() / seconds / rate).isAtLeast(0.7);
    }
  }
}

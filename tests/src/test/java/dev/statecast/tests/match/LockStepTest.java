package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.statecast.prediction.MatchOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

/** With no rollback a peer waits for every input. */
class LockStepTest {
  private static final MatchOptions LOCK_STEP = Party.THREE.withMaxRollback(0);

  @Test
  void theDelayFollowsTheRoundTripsSoThatNobodyWaits() {
    try (Party party = new Party(LOCK_STEP, 150)) {
      party.start(2).mash(1).play(300);
      long from = party.host.match.step();
      party.play(1200);

      assertThat(party.host.match.step() - from).isEqualTo(1200);
      assertThat(party.get(2).match.inputDelay()).isIn(List.of(11, 12, 13));
      party.assertEqual();
    }
  }

  @Test
  void noStepIsEverReplayed() {
    try (Party party = new Party(LOCK_STEP.withPlayers(3, 4), Party.lag(80).withLoss(0.05))) {
      party.isMesh = true;
      party.start(2).mash(1).play(200);
      party.join().mash(2);
      party.host.match.record();
      party.play(300);
      party.get(1).world.close();
      party.play(200);

      for (int i : new int[] {0, 2, 3}) {
        assertThat(party.get(i).match.replayedSteps()).isEqualTo(0);
        assertThat(party.get(i).match.players()).containsExactly(0, 2, 3);
        assertThat(party.get(i).match.confirmedStep()).isEqualTo(party.get(i).match.step());
      }
      Party.assertEqual(party.host, party.get(2), party.get(3));
    }
  }

  @Test
  void tooLittleDelaySlowsTheMatchAndDropsNobody() {
    try (Party party = new Party(LOCK_STEP.withInputDelay(0), 300)) {
      party.start(2).mash(1).play(3600);

      assertThat(party.host.match.step()).isIn(Range.closed(150L, 500L));
      party.assertEqual();
    }
  }
}

package dev.statecast.arena.trial;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.arena.net.DuelTerms;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Score;
import dev.statecast.testkit.SyncTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three bots at a round trip of 150 ms, in a match that is cut short. */
class DuelTrialTest {
  private final DuelTrial trial =
      new DuelTrial(
          new DuelTerms(3, false, 15),
          NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
  private final Peer host = trial.peers.get(0);
  private final Peer guest = trial.peers.get(2);

  @BeforeEach
  void shorten() {
    trial.peers.forEach(peer -> inStep(peer, 1_200, peer.match::finish));
  }

  @AfterEach
  void close() {
    trial.close();
  }

  @Test
  void everyStepCanBeReplayed() {
    SyncTest sync = SyncTest.of(guest.match);
    trial.play();

    sync.assertInSync();
    assertThat(trial.outcome().failure()).isEmpty();
    assertThat(host.world.all(Score.class).stream().anyMatch(each -> each.knockouts > 0)).isTrue();
  }

  @Test
  void aPeerWithOtherRulesFailsAndThePropertyIsNamed() {
    inStep(guest, 100, () -> guest.world.all(Fighter.class).get(0).lives += 5);
    trial.play();

    assertThat(trial.outcome().passes()).isFalse();
    assertThat(trial.outcome().table()).containsMatch("fail: .*step 100.*Fighter.lives");
  }

  @Test
  void otherValuesFailThoughTheChecksumsAgree() {
    trial.play();
    assertThat(trial.outcome().passes()).isTrue();
    Fighter fighter = guest.world.all(Fighter.class).get(0);
    fighter.x = Math.nextUp(fighter.x);

    assertThat(trial.outcome().failure()).hasValue("guest 2 ends with other values than the host");
  }

  @Test
  void aPeerThatLeavesFailsAndLeavesNothingBehind() {
    inStep(guest, 100, guest.match::leave);
    trial.play();

    assertThat(trial.outcome().failure()).hasValue("guest 2: this world has left the match");
    assertThat(host.world.all(Fighter.class)).hasSize(2);
    assertThat(host.world.all(Score.class)).hasSize(2);
  }

  @Test
  void aMatchThatHasNotFinishedFails() {
    assertThat(trial.outcome().failure()).hasValue("host: it has not finished");
  }

  @Test
  void eachDemandAloneDecides() {
    Ending good = ending(9, 1, 7);

    assertThat(new Outcome(List.of(good, ending(9, 0, 7)), false).passes()).isTrue();
    assertThat(new Outcome(List.of(good, ending(8, 1, 7)), false).passes()).isFalse();
    assertThat(new Outcome(List.of(good, ending(9, 1, 6)), false).passes()).isFalse();
    assertThat(new Outcome(List.of(good, ending(9, 0, 7)), true).passes()).isFalse();
  }

  private static Ending ending(int steps, int rollbacks, int checksum) {
    return new Ending(steps, rollbacks, 0, 0, 0, checksum, "", "", null);
  }

  private static void inStep(Peer peer, int number, Runnable action) {
    peer.match.onStep(
        step -> {
          if (step.number() == number) {
            action.run();
          }
        });
  }
}

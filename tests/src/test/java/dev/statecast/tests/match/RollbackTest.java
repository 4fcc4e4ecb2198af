package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Peers that guess each other's inputs end equal. */
class RollbackTest {
  @Seeds(12)
  void playersOnAnyNetworkEndEqual(long seed) {
    Random random = new Random(seed * 1_000_003);
    int players = 2 + random.nextInt(7);
    NetworkConditions conditions =
        Party.lag(random.nextInt(250))
            .withJitter(Duration.ofMillis(random.nextInt(40)))
            .withLoss(random.nextInt(3) * 0.05)
            .withSeed(seed);
    try (Party party =
        new Party(Party.TWO.withPlayers(players).withInputDelay(random.nextInt(2)), conditions)) {
      party.isMesh = random.nextBoolean();
      party.network.setDatagrams(random.nextBoolean());
      party.start(players - 1).mash(seed).watch();
      party.play(600);

      party.assertEqual();
      assertThat(party.host.match.confirmedStep()).isAtLeast(250);
      assertThat(party.host.match.rollbacks()).isGreaterThan(0);
      party.gamers.forEach(each -> assertThat(each.deepestGuess).isAtMost(16));
    }
  }

  @Test
  void byDefaultNobodyWaitsAtALongRoundTripWithLoss() {
    try (Party party = new Party(Party.THREE, Party.lag(150).withLoss(0.05))) {
      party.network.setDatagrams(true);
      party.start(2).mash(1).play(300);
      List<Long> waited = party.gamers.stream().map(each -> each.match.waitedSteps()).toList();
      long from = party.host.match.step();
      party.play(3000);

      assertThat(party.host.match.step() - from).isEqualTo(3000);
      assertThat(party.gamers.stream().map(each -> each.match.waitedSteps()).toList())
          .isEqualTo(waited);
      assertThat(party.host.match.inputDelay()).isEqualTo(2);
      party.assertEqual();
    }
  }

  @Test
  void eightPlayersWhoseInputsChangeInEveryStepDoNotWait() {
    try (Party party = new Party(Party.TWO.withPlayers(8), Party.lag(150).withLoss(0.05))) {
      party.network.setDatagrams(true);
      for (Gamer each : party.start(7).gamers) {
        each.buttons = () -> new Buttons(1, false, Integer.MIN_VALUE + (int) each.match.step(), 0);
      }
      party.play(200);
      long waited = party.get(7).match.waitedSteps();
      party.play(600);

      assertThat(party.get(7).match.waitedSteps()).isEqualTo(waited);
      party.assertEqual();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 5, true, 15",
    "700, 0, true, 0",
    "400, 20, true, 15",
    "150, 5, false, 15",
    "150, 5, false, 0",
    "300, 10, false, 15"
  })
  void aBadNetworkDropsNobody(int roundTrip, int loss, boolean hasDatagrams, int maxRollback) {
    NetworkConditions bad =
        Party.lag(roundTrip).withJitter(Duration.ofMillis(30)).withLoss(loss / 100.0);
    try (Party party = new Party(Party.THREE.withMaxRollback(maxRollback), bad)) {
      party.network.setDatagrams(hasDatagrams);
      party.start(2).play(60 * 60);

      assertThat(party.host.match.step()).isAtLeast(54 * 60);
      assertThat(party.host.match.players()).hasSize(3);
      Party.assertSameStates(party.host, party.get(2));
    }
  }

  @Test
  void aRightGuessCostsNoReplay() {
    try (Party party = new Party(Party.THREE, 150)) {
      party.start(2).gamers.forEach(each -> each.buttons = () -> Buttons.RIGHT);
      party.play(120);
      long replayed = party.get(1).match.replayedSteps();
      party.play(600);

      assertThat(replayed).isGreaterThan(0);
      assertThat(party.get(1).match.replayedSteps()).isEqualTo(replayed);
      assertThat(party.get(1).deepestGuess).isAtLeast(5);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void eachInputCountsOnceAndAfterItsDelay(int delay) {
    try (Party party = new Party(Party.TWO.withInputDelay(delay), Party.lag(100).withLoss(0.1))) {
      party.network.setDatagrams(true);
      Gamer guest = party.start(1).get(1);
      party.play(60);
      Map<Integer, Long> dueIn = new HashMap<>();
      guest.buttons =
          () -> {
            dueIn.put(dueIn.size() + 1, guest.match.step() + 1 + delay);
            return new Buttons(0, false, dueIn.size(), 0);
          };
      Map<Integer, Long> ranIn = new HashMap<>();
      party.host.match.onStep(
          step -> {
            int serial = party.host.duelist(1).lastSerial;
            long number = step.number();
            step.whenConfirmed(
                () -> assertThat(serial == 0 ? null : ranIn.put(serial, number)).isNull());
          });
      party.play(300);

      assertThat(ranIn.size()).isAtLeast(280);
      assertThat(dueIn).containsAtLeastEntriesIn(ranIn);
    }
  }

  @Test
  void onePeerIsAtItsLimitWhenAnothersLateInputArrives() {
    try (Party party = new Party(Party.THREE.withMaxRollback(8), 60)) {
      party.start(2).mash(2).play(120);
      party.get(2).isPaused = true;
      party.play(60);
      Gamer waiting = party.get(1);
      assertThat(waiting.match.step() - waiting.match.confirmedStep()).isEqualTo(8);
      assertThat(waiting.match.waitedSteps()).isAtLeast(40);

      party.get(2).isPaused = false;
      party.play(300);

      party.assertEqual();
      assertThat(waiting.deepestGuess).isEqualTo(8);
    }
  }

  @Test
  void aMeshCorrectsSoonerThanAStar() {
    assertThat(stepsPerRollback(true)).isLessThan(0.7 * stepsPerRollback(false));
  }

  private static double stepsPerRollback(boolean isMesh) {
    try (Party party = new Party(Party.THREE, 150)) {
      party.isMesh = isMesh;
      party.start(2).get(2).mash(3);
      party.play(900);
      party.assertEqual();
      return (double) party.get(1).match.replayedSteps() / party.get(1).match.rollbacks();
    }
  }

  @Test
  void aShotThatIsReplayedStaysOneObjectAndMakesOneSound() {
    try (Party party = new Party(Party.TWO, 200)) {
      Gamer host = party.start(1).host;
      int[] serial = {0};
      party.get(1).buttons = () -> new Buttons(1, false, ++serial[0], 0);
      party.play(300);
      int spawns = host.spawns;
      Queue<Buttons> presses = new ArrayDeque<>(List.of(Buttons.FIRE));
      host.buttons = presses::poll;
      party.playUntil(() -> host.duelist(0).lastShot != null);
      Quarrel shot = host.duelist(0).lastShot;
      long rollbacks = host.match.rollbacks();
      assertThat(host.confirmedShots).isEqualTo(0);
      party.play(12);

      assertThat(host.match.rollbacks() - rollbacks).isAtLeast(5);
      assertThat(host.world.all(Quarrel.class)).containsExactly(shot);
      assertThat(host.duelist(0).inFlight).containsExactly(shot);
      assertThat(host.duelist(0).lastShot).isSameInstanceAs(shot);
      assertThat(List.of(host.spawns - spawns, host.sounds, host.confirmedShots))
          .containsExactly(1, 1, 1);
    }
  }

  @Test
  void aWronglyGuessedShotGoesAndIsNeverConfirmed() {
    try (Party party = new Party(Party.TWO, 200)) {
      Gamer host = party.start(1).host;
      party.play(120);
      party.get(1).buttons = new ArrayDeque<>(List.of(Buttons.FIRE))::poll;
      party.playUntil(() -> !host.world.all(Quarrel.class).isEmpty());
      assertThat(host.world.all(Quarrel.class).size()).isGreaterThan(1);
      party.play(1);
      assertThat(host.duelist(1).tally).containsExactly("shots 0", 1);
      party.play(60);

      assertThat(host.confirmedShots).isEqualTo(1);
      party.assertEqual();
    }
  }

  @Test
  void aFailureOnAWrongGuessIsNoError() {
    try (Party party = new Party(Party.TWO, 200)) {
      Gamer host = party.start(1).host;
      int[] failures = {0};
      host.match.onStep(
          step -> {
            if (host.duelist(1).inFlight.size() > 1) {
              failures[0]++;
              throw new IllegalStateException("only a guess has two shots");
            }
          });
      party.play(120);
      party.get(1).buttons = new ArrayDeque<>(List.of(Buttons.FIRE))::poll;
      party.play(60);

      assertThat(failures[0]).isGreaterThan(0);
      party.assertEqual();
    }
  }

  @Test
  void theSeedDecidesTheRandomNumbers() {
    assertThat(lots(1)).isEqualTo(lots(1));
    assertThat(lots(1)).containsNoneIn(lots(2));
    assertThat(lots(1)).containsNoDuplicates();
  }

  private static List<Long> lots(long seed) {
    try (Party party = new Party(Party.TWO.withSeed(seed), 0)) {
      List<Long> lots = new ArrayList<>();
      party.host.match.onJoin((step, player) -> lots.add(step.random().nextLong()));
      party.host.match.onStep(step -> lots.add(step.random().nextLong()));
      party.host.match.onStep(step -> lots.add(step.random().nextLong()));
      party.start(1).play(5);
      return lots;
    }
  }

  @Test
  void aSmoothedActorDoesNotJumpAtACorrection() {
    try (Party party = new Party(Party.TWO, 200)) {
      Gamer host = party.start(1).host;
      var x = host.match.smooth(Duelist.class).linear(duelist -> duelist.x);
      party.play(120);
      party.get(1).buttons = () -> Buttons.RIGHT;
      party.playUntil(() -> host.duelist(1).x > 1);

      assertThat(host.duelist(1).x).isGreaterThan(1.3f);
      assertThat(x.get(host.duelist(1))).isLessThan(1.15);
    }
  }
}

package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.prediction.Match;
import dev.statecast.prediction.Match.State;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** All peers finish in one step, or none does. */
class FinishingTest {
  private static final Buttons WINS = new Buttons(0, false, 77, 0);

  private static void finishOnWin(Gamer gamer) {
    gamer.match.onStep(
        step -> {
          if (gamer.world.all(Duelist.class).stream().anyMatch(each -> each.lastSerial == 77)) {
            gamer.match.finish();
          }
        });
  }

  @Seeds(6)
  void allFinishInOneStepEvenIfEachClosesItsWorldAtOnce(long seed) {
    try (Party party = new Party(Party.THREE, Party.lag(150).withLoss(0.2).withSeed(seed))) {
      party.network.setDatagrams(true);
      party.start(2).mash(seed).watch();
      for (Gamer each : party.gamers) {
        each.match.onStep(
            step -> {
              if (each.duelist(2).inFlight.size() > 2 && step.number() > 300) {
                each.match.finish();
              }
            });
      }
      party.playUntil(
          () -> {
            party.gamers.stream()
                .filter(each -> each.match.state() == Match.State.FINISHED)
                .forEach(each -> each.world.close());
            return party.gamers.stream()
                .allMatch(each -> each.match.state() == Match.State.FINISHED);
          });

      party.assertEqual();
      party.gamers.forEach(
          each -> assertThat(each.match.step()).isEqualTo(party.host.states.lastKey()));
    }
  }

  @Test
  void aPlayerWhoseWinningInputNeverCameHasNotFinished() {
    try (Party party = new Party(Party.TWO, 20)) {
      party.start(1).play(100);
      party.gamers.forEach(FinishingTest::finishOnWin);
      Gamer guest = party.get(1);
      party.network.stall(party.host.world);
      guest.buttons = () -> WINS;
      party.play(30);
      party.playUntil(() -> party.host.match.players().size() == 1);
      party.play(60);

      assertThat(party.host.match.state()).isEqualTo(State.RUNNING);
      assertThat(guest.match.state()).isEqualTo(State.STOPPED);
    }
  }

  @Test
  void allFinishIfTheHostGoesOnceOnePlayerHasTheLastStep() {
    for (int seed = 0; seed < 60; seed++) {
      try (Party party =
          new Party(Party.TWO.withPlayers(4), Party.lag(60).withLoss(0.2).withSeed(seed))) {
        party.isMesh = true;
        party.network.setDatagrams(true);
        party.start(3).play(100);
        party.gamers.forEach(FinishingTest::finishOnWin);
        party.host.buttons = () -> WINS;
        party.play(4 + seed % 6);
        party.host.world.close();
        party.play(1200);

        List<State> states =
            party.gamers.subList(1, 4).stream().map(each -> each.match.state()).toList();
        assertWithMessage("seed %s: %s", seed, states)
            .that(states.stream().distinct().count())
            .isEqualTo(1);
      }
    }
  }

  @Test
  void aGuestThatComesAsTheMatchEndsRunsNoLaterStep() {
    for (int frames = 0; frames < 30; frames++) {
      try (Party party = new Party(Party.TWO, 100)) {
        party.start(1).play(100);
        party.gamers.forEach(FinishingTest::finishOnWin);
        Gamer late = party.watch();
        finishOnWin(late);
        party.play(frames);
        party.get(1).buttons = () -> WINS;
        party.play(400);

        assertThat(party.host.match.state()).isEqualTo(State.FINISHED);
        assertWithMessage("after %s frames", frames)
            .that(late.match.step())
            .isAtMost(party.host.match.step());
        assertThat(late.match.state()).isNotEqualTo(State.RUNNING);
      }
    }
  }

  private static void finishAt(Gamer gamer, long last) {
    gamer.match.onStep(
        step -> {
          if (step.number() == last) {
            gamer.match.finish();
          }
        });
  }

  @Test
  void aGuestOfAFinishedMatchIsTold() {
    try (Party party = new Party(Party.TWO.withPlayers(2, 4), 100).start(1)) {
      party.gamers.forEach(each -> finishAt(each, 100));
      party.playUntil(() -> party.host.match.state() == Match.State.FINISHED);
      Gamer late = party.join();
      party.play(1800);
      assertThat(late.match.state()).isEqualTo(Match.State.STOPPED);
    }
  }

  @Test
  void everyoneEndsWhateverHappensNearTheEnd() {
    List<String> odd = new ArrayList<>();
    for (String what :
        List.of("host leaves", "host closes", "guest leaves", "guest closes", "join", "watch")) {
      for (int before = 0; before < 30; before += 2) {
        try (Party party = new Party(Party.TWO.withPlayers(3, 4), 100)) {
          party.isMesh = true;
          party.start(2).mash(before);
          party.gamers.forEach(each -> finishAt(each, 100));
          int at = 100 - before;
          party.playUntil(() -> party.host.match.step() >= at);
          Gamer odder = what.startsWith("host") ? party.host : party.get(1);
          if (what.endsWith("leaves")) {
            odder.match.leave();
          } else if (what.endsWith("closes")) {
            odder.world.close();
          } else {
            odder = what.equals("join") ? party.join() : party.watch();
            finishAt(odder, 100);
          }
          party.play(1200);
          for (Gamer each : party.gamers) {
            Match.State state = each.match.state();
            if (state != Match.State.FINISHED && (each != odder || state != Match.State.STOPPED)) {
              odd.add(
                  what
                      + " "
                      + before
                      + ": "
                      + party.gamers.indexOf(each)
                      + " "
                      + state
                      + " "
                      + each.match.step()
                      + " "
                      + each.match.stopReason());
            }
          }
        }
      }
    }
    assertThat(odd).isEmpty();
  }
}

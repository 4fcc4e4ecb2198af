package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.ReplicationException;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Step;
import dev.statecast.tests.match.Party.Gamer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What one world's own callbacks throw, and odd moments around the end. */
class FailingCallbacksTest {
  private final List<Object> errors = new ArrayList<>();

  private static void fail() {
    throw new IllegalStateException("no sound card");
  }

  private void playThroughErrors(Party party) {
    for (int frame = 0; frame < 400; frame++) {
      party.network.advance(Party.FRAME);
      for (Gamer gamer : party.gamers) {
        try {
          gamer.world.tick();
        } catch (ReplicationException thrown) {
          errors.add(thrown);
        }
      }
    }
  }

  record Toot(boolean isOn) {}

  @Replicated
  static class Tooter {
    @ReplicatedProperty int toots;
    Runnable speaker = () -> {};

    @Predicted
    void toot(Toot input, Step step) {
      if (input.isOn()) {
        toots++;
        step.once(speaker);
      }
    }
  }

  @Test
  void theHostsOwnSoundFailsInAGuestsStep() {
    try (Party party = new Party(Party.TWO.withMaxRollback(0), 60)) {
      Gamer guest = party.join();
      party.host.world.onSpawn(Tooter.class, each -> each.speaker = FailingCallbacksTest::fail);
      guest.match.input(Toot.class, () -> new Toot(guest.match.step() == 100));
      for (Gamer gamer : party.gamers) {
        gamer.match.onJoin(
            (step, player) -> {
              Tooter tooter = new Tooter();
              step.spawn(tooter);
              gamer.match.steer(tooter, player);
            });
      }
      playThroughErrors(party);
      assertThat(guest.match.stopReason()).isNull();
    }
  }

  private void playsOn(Consumer<Gamer> fault) {
    try (Party party = new Party(Party.TWO, 160).start(1).mash(1)) {
      fault.accept(party.get(1));
      playThroughErrors(party);
      assertThat(errors).isNotEmpty();
      party.assertEqual();
    }
  }

  @Test
  void onSpawnThrows() {
    playsOn(gamer -> gamer.world.onSpawn(Quarrel.class, each -> fail()));
  }

  @Test
  void onDespawnThrows() {
    playsOn(gamer -> gamer.world.onDespawn(Quarrel.class, each -> fail()));
  }

  @Test
  void theInputSourceThrows() {
    playsOn(
        gamer ->
            gamer.buttons =
                () -> {
                  fail();
                  return Buttons.REST;
                });
  }

  /** A new effect runs after a replay, and in the step otherwise. */
  @Test
  void anEffectThrowsOnOneMachine() {
    try (Party party = new Party(Party.TWO, 160).start(1).mash(1)) {
      for (Gamer gamer : party.gamers) {
        gamer.match.onStep(
            step -> {
              if (step.number() == 200) {
                step.once(
                    () -> {
                      if (gamer != party.host) {
                        fail();
                      }
                    });
                gamer.duelist(0).x++;
              }
            });
      }
      party.gamers.forEach(each -> each.buttons = () -> Buttons.REST);
      playThroughErrors(party);
      party.assertEqual();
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
        try (Party party = new Party(MatchOptions.of(60).withSeed(7).withPlayers(3, 4), 100)) {
          party.isMesh = true;
          party.start(2).mash(before);
          party.gamers.forEach(each -> finishAt(each, 100));
          long at = 100 - before;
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

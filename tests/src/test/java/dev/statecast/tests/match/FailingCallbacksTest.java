package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.ReplicationException;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.tests.match.Party.Gamer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What one world's own callbacks throw changes no step. */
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
}

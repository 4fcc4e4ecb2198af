package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncTestTest {
  @Replicated
  static class Drifter {
    @ReplicatedProperty int honest;
    @ReplicatedProperty long stamp;
    @ReplicatedProperty int count;
    int hidden;
    long firstFault;

    @Predicted
    void drift(Pad input, Step step) {
      honest++;
      stamp = input.jump() ? System.currentTimeMillis() : stamp;
      count = input.fire() ? ++hidden : count;
      firstFault = firstFault == 0 && (input.jump() || input.fire()) ? step.number() : firstFault;
    }
  }

  private final Match match = new Match();
  private final SyncTest sync = SyncTest.of(match.onClient);

  @AfterEach
  void close() {
    match.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stamp", "count"})
  void namesTheStepTheActorAndTheProperty(String property) {
    Drifter drifter = match.own(new Drifter());
    match.play(30);
    sync.assertInSync();

    match.press(property.equals("stamp") ? Pad.JUMP : Pad.FIRE);
    match.play(30);

    assertThat(assertThrows(AssertionError.class, sync::assertInSync))
        .hasMessageThat()
        .containsMatch(
            "step "
                + match.copy(drifter).firstFault
                + " differs on .*Drifter with NetId "
                + match.server.netId(drifter)
                + ": .*Drifter\\."
                + property
                + " was ");
  }

  @Test
  void passesAGameWithShotsSoundsAndCorrections() {
    Jumper hero = match.own(new Jumper());
    hero.dartWall = 9;
    match.copy(hero).dartWall = 9;
    Random random = new Random(3);
    match.pad =
        () -> new Pad(random.nextInt(3) - 1, random.nextInt(9) == 0, random.nextInt(9) == 0, 0);

    for (int i = 0; i < 10; i++) {
      hero.x = i % 3;
      match.play(40);
    }
    match.pad = () -> Pad.REST;
    match.play(60);

    sync.assertInSync();
    assertThat(sync.checkedSteps()).isGreaterThan(400);
    assertThat(match.copy(hero).sounds).isEqualTo(hero.sounds);
  }

  @Test
  void failsIfNothingWasPredicted() {
    match.play(30);

    assertThat(assertThrows(AssertionError.class, sync::assertInSync))
        .hasMessageThat()
        .contains("no step was checked");
  }
}

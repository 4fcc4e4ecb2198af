package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Exact values go into a client's rows, to which the next deltas are added. */
class ExactBaseTest {
  @Replicated
  static class Balloon {
    private float height;

    /** What each reading adds, as if the getter asked a clock. */
    float rise;

    @ReplicatedProperty(precision = 0.5)
    float getHeight() {
      height += rise;
      return height;
    }

    void setHeight(float value) {
      height = value;
    }

    @Predicted
    void drift(Step step) {}
  }

  record Place(float x, float y) {}

  @Replicated
  static class Kite {
    @ReplicatedProperty(precision = 0.5)
    Place place = new Place(0, 0);
  }

  @Replicated
  static class Flag {
    private Place place = new Place(0, 0);

    /** How many more readings are right. */
    int steadyReadings = Integer.MAX_VALUE;

    @ReplicatedProperty(precision = 0.5)
    Place getPlace() {
      return steadyReadings-- > 0 ? place : new Place(0, 50);
    }

    void setPlace(Place value) {
      place = value;
    }

    @Predicted
    void drift(Step step) {}
  }

  private final Playground game = new Playground();

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void aGetterThatGaveTheReportAnotherValueLeavesNoError() {
    Playground.Seat seat = game.seat();
    Balloon balloon = seat.own(new Balloon());
    balloon.rise = 3;
    game.play(30);

    // The next frame has no report, and no longer the owner's whole values.
    game.server.setOwner(balloon, null);
    game.play(30);
    balloon.rise = 0;
    game.play(30);

    assertThat(seat.copy(balloon).height).isEqualTo(balloon.height);
  }

  @Test
  void norDoesOneForAFieldOfAStructThatThenRests() {
    Playground.Seat seat = game.seat();
    Flag flag = seat.own(new Flag());
    for (int frame = 0; frame < 30; frame++) {
      flag.steadyReadings = 1;
      game.play(1);
    }
    flag.steadyReadings = Integer.MAX_VALUE;
    game.server.setOwner(flag, null);

    for (int step = 0; step < 3; step++) {
      flag.place = new Place(1, step);
      game.play(30);
    }

    assertThat(seat.copy(flag).place).isEqualTo(flag.place);
  }

  @Test
  void whatADormantActorHeldForAWhileLeavesNoError() {
    Playground.Seat seat = game.seat();
    Balloon balloon = seat.own(new Balloon());
    Kite kite = new Kite();
    game.server.spawn(kite);
    game.server.setParent(kite, balloon);
    game.server.setDormant(kite, true);
    game.play(30);
    kite.place = new Place(0, 50);
    game.play(30);
    game.server.setOwner(balloon, null);
    game.play(30);

    game.server.setDormant(kite, false);
    for (int step = 0; step < 3; step++) {
      kite.place = new Place(1, step);
      game.play(30);
    }

    assertThat(seat.copy(kite).place).isEqualTo(kite.place);
  }
}

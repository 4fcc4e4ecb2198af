package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A list with a precision comes twice: as edits of rounded values, and whole and exact. */
class PredictedListsTest {
  record Crumb(float x) {}

  @Replicated
  static class Snail {
    @ReplicatedProperty(precision = 0.5)
    final List<Crumb> trail = new ArrayList<>();

    @ReplicatedProperty boolean crawls;

    Snail() {
      for (int i = 0; i < 10; i++) {
        trail.add(new Crumb(i));
      }
    }

    @Predicted
    void crawl(Step step) {
      if (crawls) {
        trail.add(new Crumb(trail.remove(0).x + 10.01f));
      }
    }
  }

  @Replicated
  static class Shell {
    @ReplicatedProperty(precision = 0.5)
    final List<Crumb> rings = new ArrayList<>();
  }

  private final Playground game = new Playground();
  private final Playground.Seat seat = game.seat();
  private final Snail snail = new Snail();

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void aListThatShiftsInEachStepIsPredictedRight() {
    snail.crawls = true;
    seat.own(snail);
    long before = seat.simulation.corrections();

    game.play(120);
    assertThat(seat.simulation.isPredicted(seat.copy(snail))).isTrue();
    assertThat(seat.simulation.corrections()).isEqualTo(before);

    snail.crawls = false;
    game.play(60);
    assertThat(seat.copy(snail).trail).isEqualTo(snail.trail);
  }

  @Test
  void whatADormantChildHasRemovedIsRemovedOnce() {
    Shell shell = new Shell();
    shell.rings.addAll(snail.trail);
    seat.own(snail);
    game.server.spawn(shell);
    game.server.setParent(shell, snail);
    game.server.setDormant(shell, true);
    game.play(30);
    shell.rings.remove(0);
    snail.crawls = true;
    game.play(30);

    game.server.setOwner(snail, null);
    game.server.setDormant(shell, false);
    game.play(60);

    assertThat(seat.copy(shell).rings).isEqualTo(shell.rings);
  }
}

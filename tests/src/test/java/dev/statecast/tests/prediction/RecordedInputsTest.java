package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A test network's recording shows the inputs that a server gets. */
class RecordedInputsTest {
  @Test
  void aRecordingHasTheInputs() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(Pad.class, () -> Pad.RIGHT);
      seat.own(new Jumper());
      List<byte[]> messages = game.network.record(game.server);
      game.play(60);
      assertThat(messages.size()).isAtLeast(50);
    }
  }
}

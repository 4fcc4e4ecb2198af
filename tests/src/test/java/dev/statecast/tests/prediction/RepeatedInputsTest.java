package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Armoury.Spot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An input that is held is the same in each step, whatever a step does with it. */
class RepeatedInputsTest {
  @ReplicatedStruct
  static class Bundle {
    byte[] bytes = {1};
    int[] numbers = {1};
    List<String> words = new ArrayList<>(List.of("a"));
    Map<String, Integer> counts = new HashMap<>(Map.of("a", 1));
    Spot spot = new Spot();
  }

  @Replicated
  static class Porter {
    @ReplicatedProperty int total;
    final Set<String> seen = new HashSet<>();

    @Predicted
    void carry(Bundle bundle, Step step) {
      if (bundle.bytes.length > 0) {
        seen.add(
            List.of(
                    bundle.bytes[0]++,
                    bundle.numbers[0]++,
                    bundle.words.size(),
                    bundle.counts.size(),
                    bundle.spot.x++)
                .toString());
        bundle.words.clear();
        bundle.counts.clear();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 200})
  void aStepMayUseUpItsInput(int words) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Bundle held = new Bundle();
      held.words = new ArrayList<>(Collections.nCopies(words, "a"));
      seat.simulation.input(Bundle.class, () -> held);
      Porter porter = seat.own(new Porter());
      game.play(2000);
      assertThat(porter.seen).hasSize(1);
      assertThat(seat.copy(porter).seen).isEqualTo(porter.seen);
    }
  }
}

package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;

import dev.statecast.Limits;
import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What cannot be saved as it is costs nothing else, and the save says so. */
class UnsavableValuesTest {
  private final World world = newWorld();
  private final List<String> errors = new ArrayList<>();

  @ReplicatedStruct
  static class Knot {
    Knot next;
  }

  @Replicated
  static class SavedOddities {
    @ReplicatedProperty int before;
    @ReplicatedProperty Knot knot;
    @ReplicatedProperty List<String> lines = new ArrayList<>(List.of("initial"));
    @ReplicatedProperty int zenith;
    private int mood = 7;

    @ReplicatedProperty
    int getMood() {
      if (mood < 0) {
        throw new AssertionError("no mood");
      }
      return mood;
    }

    void setMood(int value) {
      mood = value;
    }
  }

  @BeforeEach
  void listen() {
    world.onError((client, error) -> errors.add(error.getMessage()));
  }

  @Test
  void theRestIsSavedAndEachFailureIsNamed() throws IOException {
    SavedOddities odd = spawn(world, new SavedOddities());
    odd.before = 1;
    odd.zenith = 2;
    odd.knot = new Knot();
    odd.knot.next = odd.knot;
    odd.lines.add("x".repeat(Limits.defaults().maxStringBytes() + 1));
    odd.setMood(-1);
    spawn(world, SavedHero.named("Dragons\uD83D"));

    byte[] save = saveAll(world);

    assertThat(errors.stream().map(error -> error.substring(0, error.indexOf(" of "))).toList())
        .containsExactly(
            "cannot save SavedOddities.knot",
            "cannot save SavedOddities.lines",
            "cannot save SavedOddities.mood");
    for (LoadResult loaded : List.of(load(newWorld(), save), newWorld().loadJson(print(save)))) {
      SavedOddities copy = (SavedOddities) loaded.actors().get(0);
      assertThat(Arrays.asList(copy.before, copy.knot, copy.lines, copy.getMood(), copy.zenith))
          .containsExactly(1, null, List.of("initial"), 7, 2)
          .inOrder();
      assertThat(((SavedHero) loaded.actors().get(1)).name).isEqualTo("Dragons\uFFFD");
    }
    assertThat(load(newWorld(), save).skipped())
        .contains("SavedOddities.mood: its value could not be saved");
  }
}

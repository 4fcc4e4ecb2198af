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
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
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
    @ReplicatedProperty Map<String, Set<Integer>> scores = new HashMap<>();
    @ReplicatedProperty Set<String> ranks = new TreeSet<>(Comparator.comparing(String::length));
    @ReplicatedProperty Queue<Integer> jobs = new PriorityQueue<>(Comparator.reverseOrder());
    @ReplicatedProperty Queue<Integer> later;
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

  static class Unmarked extends SavedHero {}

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

  @Test
  void collectionsThatTheirFieldsStartWithComeBackAsTheyWere() throws IOException {
    SavedOddities odd = spawn(world, new SavedOddities());
    odd.ranks.addAll(List.of("aaa", "z", "mm"));
    odd.jobs.addAll(List.of(1, 9, 5));
    odd.lines = List.of("a", "b");

    LoadResult loaded = load(world, saveAll(world));

    assertThat(errors).isEmpty();
    assertThat(loaded.skipped()).isEmpty();
    assertThat(loaded.root(SavedOddities.class).ranks).containsExactly("z", "mm", "aaa").inOrder();
    assertThat(loaded.root(SavedOddities.class).jobs.poll()).isEqualTo(9);
  }

  @Test
  void anyOtherClassOrOrderIsReportedOnce() throws IOException {
    SavedOddities odd = spawn(world, new SavedOddities());
    odd.scores.put("best", new TreeSet<>(List.of(2, 1)));
    odd.later = new PriorityQueue<>(List.of(3, 1, 2));
    odd.ranks = new TreeSet<>(Comparator.comparing(String::toString));
    odd.ranks.addAll(List.of("aaa", "z"));
    world.spawn(new Unmarked());

    saveAll(world);
    saveAll(world);

    assertThat(errors).hasSize(4);
    assertThat(errors.get(0)).startsWith("SavedOddities.later holds a java.util.PriorityQueue");
    assertThat(errors.get(1)).contains("ranks holds a java.util.TreeSet with a comparator");
    assertThat(errors.get(1)).contains("in another order");
    assertThat(errors.get(2)).startsWith("SavedOddities.scores holds a java.util.TreeSet");
    assertThat(errors.get(3)).contains("Unmarked would load as a " + SavedHero.class.getName());
  }

  @Test
  void aLoadReportsWhatItsInitializerSortsAnew() throws IOException {
    spawn(world, new SavedOddities()).ranks = new LinkedHashSet<>(List.of("aaa", "z"));

    assertThat(load(world, saveAll(world)).skipped())
        .containsExactly("the order of SavedOddities.ranks: its collection sorts otherwise");
  }

  @Test
  void aFactoryBringsAnUnmarkedSubclassBack() throws IOException {
    world.factory(SavedHero.class, Unmarked::new);
    world.spawn(new Unmarked());

    assertThat(load(world, saveAll(world)).root(Object.class)).isInstanceOf(Unmarked.class);
    assertThat(errors).isEmpty();
  }
}

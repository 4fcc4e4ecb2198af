package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** onChange is given the value from before, even where the replica's object changed in place. */
class PreviousValueTest extends ServerAndClient {
  @ReplicatedStruct
  static class DiaryEntry {
    int day;
  }

  @Replicated
  static class Diarist {
    @ReplicatedProperty(onChange = "friendsChanged")
    final Map<String, List<Integer>> visits = new LinkedHashMap<>();

    @ReplicatedProperty(onChange = "entriesChanged")
    final List<DiaryEntry> entries = new ArrayList<>();

    @ReplicatedProperty(onChange = "moodsChanged")
    final int[] moods = new int[2];

    @ReplicatedProperty(onChange = "placeChanged")
    final Vector2 place = new Vector2();

    final List<String> heard = new ArrayList<>();
    List<DiaryEntry> previousEntries;

    void friendsChanged(Map<String, List<Integer>> previous) {
      heard.add(previous + " -> " + visits);
    }

    void entriesChanged(List<DiaryEntry> previous) {
      previousEntries = previous;
    }

    void moodsChanged(int[] previous) {
      heard.add(Arrays.toString(previous) + " -> " + Arrays.toString(moods));
    }

    void placeChanged(Vector2 previous) {
      heard.add(previous + " -> " + place);
    }
  }

  private final Diarist diarist = new Diarist();

  @Test
  void ofAMapOfLists() {
    diarist.visits.put("home", new ArrayList<>(List.of(1)));
    Diarist copy = replicate(diarist);

    diarist.visits.get("home").add(2);
    network.tick();
    network.tick();

    assertThat(copy.heard)
        .containsExactly("{} -> {home=[1]}", "{home=[1]} -> {home=[1, 2]}")
        .inOrder();
  }

  @Test
  void ofAnArrayAndAnAdaptedValue() {
    Diarist copy = replicate(diarist);

    diarist.moods[1] = 5;
    diarist.place.x = 2;
    network.tick();

    assertThat(copy.heard).containsExactly("[0, 0] -> [0, 5]", "(0.0,0.0) -> (2.0,0.0)");
  }

  @Test
  void isACopyThatMayBeKept() {
    DiaryEntry entry = new DiaryEntry();
    entry.day = 1;
    diarist.entries.add(entry);
    Diarist copy = replicate(diarist);
    entry.day = 2;
    network.tick();
    List<DiaryEntry> kept = copy.previousEntries;

    entry.day = 3;
    network.tick();

    assertThat(kept.get(0).day).isEqualTo(1);
    assertThat(copy.previousEntries.get(0).day).isEqualTo(2);
    assertThat(copy.entries.get(0).day).isEqualTo(3);
  }
}

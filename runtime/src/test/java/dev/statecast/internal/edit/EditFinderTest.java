package dev.statecast.internal.edit;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditFinderTest {
  private final Edits edits = new Edits();
  private long comparisons;

  @ParameterizedTest
  @CsvSource({
    "abcdef, bcdef, 0:-1",
    "abcdef, bcdefg, 0:-1",
    "abcdef, xyabcdef, 0:2",
    "abcdefgh, bcdxefgh, 0:-1 3:1",
    "abcdefgh, xcdefgh, 1:-1",
    "abcdefgh, bcdefgha, 0:-1",
    "abcdef, abcdefg, ''",
    "abcdef, abc, ''",
    "abcdef, abxdef, ''",
    "abcdef, aecdbf, ''",
    "abcdef, uvwxyz, ''",
    "aaaaab, aaaab, 4:-1"
  })
  void findsTheEditsThatAGameHasMade(String before, String after, String expected) {
    boolean found = find(before.chars().boxed().toList(), after.chars().boxed().toList());

    assertThat(found ? String.join(" ", described()) : "").isEqualTo(expected);
  }

  @Test
  void whatItKeepsOfDistinctElementsIsAllThatStayed() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<Integer> before = IntStream.range(0, 2000).boxed().toList();
      List<Integer> after = new ArrayList<>(before);
      for (int at = 1900; at > 0; at -= 50 + random.nextInt(100)) {
        after.subList(at, at + random.nextInt(5)).clear();
        after.addAll(at, random.ints(random.nextInt(5), -9, 0).boxed().toList());
      }

      assertThat(find(before, after)).isTrue();

      KeptRuns runs = new KeptRuns();
      runs.follow(edits, before.size(), after.size());
      long inPlace = 0;
      for (int run = 0; run < runs.size(); run++) {
        for (int i = 0; i < runs.length(run); i++) {
          inPlace += before.get(runs.from(run) + i).equals(after.get(runs.to(run) + i)) ? 1 : 0;
        }
      }
      assertThat(inPlace).isEqualTo(after.stream().filter(element -> element >= 0).count());
    }
  }

  @Test
  void itGivesUpPastTheMostEditsThatALogKeeps() {
    List<Integer> before = IntStream.range(0, 10_000).boxed().toList();

    assertThat(find(before, without(before, Edits.MAX))).isTrue();
    assertThat(edits.size()).isEqualTo(Edits.MAX);
    assertThat(find(before, without(before, Edits.MAX + 1))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"2", "5", "100", "1000000000"})
  void listsThatHaveNothingToDoWithEachOtherTakeLinearTime(int values) {
    Random random = new Random(values);
    int size = 100_000;

    find(
        random.ints(size, 0, values).mapToObj(Counted::new).toList(),
        random.ints(size, 0, values).mapToObj(Counted::new).toList());

    assertThat(comparisons).isGreaterThan(0);
    assertThat(comparisons).isAtMost(18L * size);
  }

  @Test
  void anEqualsThatThrowsFindsNothing() {
    assertThat(find(List.of(new Counted(-1), "b"), List.of("b"))).isFalse();
  }

  private final class Counted {
    private final int value;

    Counted(int value) {
      this.value = value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (value < 0) {
        throw new IllegalStateException();
      }
      comparisons++;
      return other instanceof Counted counted && counted.value == value;
    }

    @Override
    public int hashCode() {
      return value;
    }
  }

  private static List<Integer> without(List<Integer> all, int count) {
    return all.stream().filter(element -> element % 50 != 0 || element / 50 >= count).toList();
  }

  private boolean find(List<?> before, List<?> after) {
    edits.clear();
    return new EditFinder()
        .find(before.toArray(), before.size(), after, after.size(), /* immutable= */ true, edits);
  }

  private List<String> described() {
    return IntStream.range(0, edits.size())
        .mapToObj(edit -> edits.index(edit) + ":" + edits.growth(edit))
        .toList();
  }
}

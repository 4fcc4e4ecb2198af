package dev.statecast.internal.encoding;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RadixSortTest {
  private final RadixSort sort = new RadixSort();

  @Test
  void itemsEndByGroupAndThenByKey() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      int count = random.nextInt(100);
      int shift = random.nextInt(Integer.SIZE);
      int[] keys = random.ints(count + 1).map(key -> key >> shift).toArray();
      int[] groups = random.ints(count, 0, 1 + random.nextInt(1000)).toArray();
      int[] items = IntStream.range(0, count).toArray();
      List<Integer> expected =
          Arrays.stream(items)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingInt(i -> groups[i])
                      .thenComparingInt(i -> keys[i + 1]))
              .toList();

      if (sort.order(keys, 1, groups, count)) {
        sort.apply(items, 0);
      }

      assertThat(items).asList().isEqualTo(expected);
    }
  }

  @Test
  void itemsThatAreInOrderNeedNoWork() {
    assertThat(sort.order(new int[] {-1, 0, 7}, 0, new int[] {1, 1, 2}, 3)).isFalse();
  }
}

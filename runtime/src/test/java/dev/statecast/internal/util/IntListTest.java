package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntListTest {
  private final IntList list = new IntList();

  @Test
  void itKeepsItsValuesAsItGrowsAndShrinks() {
    IntStream.range(0, 100).forEach(list::add);
    list.set(1, -1);

    assertThat(list.removeLast()).isEqualTo(99);
    list.truncate(3);
    list.add(7);

    assertThat(IntStream.range(0, list.size()).map(list::get).toArray())
        .isEqualTo(new int[] {0, -1, 2, 7});
  }

  @Test
  void itCanBeFilledAgainAfterABurstIsReleased() {
    IntStream.range(0, 2 * Growth.BURST).forEach(list::add);

    list.release();
    IntStream.range(0, 20).forEach(value -> list.add(-value));

    assertThat(list.size()).isEqualTo(20);
    assertThat(list.get(19)).isEqualTo(-19);
  }
}

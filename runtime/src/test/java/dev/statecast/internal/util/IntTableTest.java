package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class IntTableTest {
  /** A small table wraps around its end often, and each has a hash seed of its own. */
  @Test
  void removalLosesNoOtherPairOfAnyKey() {
    Random random = new Random(1);
    int[] keys = {0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};
    for (int round = 0; round < 100; round++) {
      IntTable table = new IntTable();
      Map<Integer, Set<Integer>> model = new HashMap<>();
      Arrays.stream(keys).forEach(key -> model.put(key, new HashSet<>()));
      for (int step = 0; step < 60; step++) {
        int key = keys[random.nextInt(keys.length)];
        int value = random.nextBoolean() ? random.nextInt(2) : Integer.MAX_VALUE;
        if (random.nextBoolean()) {
          table.remove(key, value);
          model.get(key).remove(value);
        } else if (model.get(key).add(value)) {
          table.add(key, value);
        }
        model.forEach(
            (each, values) -> assertThat(valuesOf(table, each)).containsExactlyElementsIn(values));
      }
    }
  }

  private static List<Integer> valuesOf(IntTable table, int key) {
    List<Integer> values = new ArrayList<>();
    for (int slot = table.first(key); slot != IntTable.NONE; slot = table.next(slot)) {
      values.add(table.value(slot));
    }
    return values;
  }
}

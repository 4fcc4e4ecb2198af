package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntPagesTest {
  @Test
  void behavesAsAHashMapWithKeysOfEitherSign() {
    Random random = new Random(1);
    int[] keys = random.ints(300, -3_000, 3_000).sorted().toArray();
    int[] found = new int[keys.length];
    IntPages map = new IntPages();
    Map<Integer, Integer> model = new HashMap<>();
    for (int step = 0; step < 30_000; step++) {
      int key = keys[random.nextInt(keys.length)];
      // Phases of filling and of emptying, so that pages come and go.
      if (step / 3_000 % 2 == 0) {
        map.put(key, step);
        model.put(key, step);
      } else {
        map.remove(key);
        model.remove(key);
      }
      assertThat(map.get(key)).isEqualTo(model.getOrDefault(key, IntPages.NONE));
      if (step % 100 == 0) {
        assertThat(map.getAll(keys, keys.length, found))
            .isEqualTo(Arrays.stream(keys).allMatch(model::containsKey));
        assertThat(found)
            .isEqualTo(
                Arrays.stream(keys).map(each -> model.getOrDefault(each, IntPages.NONE)).toArray());
      }
    }
  }
}

package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PagedIntMapTest {
  @Test
  void behavesAsAHashMapWithKeysOfEitherSign() {
    Random random = new Random(1);
    PagedIntMap<Object> map = new PagedIntMap<>();
    Map<Integer, Object> model = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      int key = (random.nextBoolean() ? 0 : Integer.MIN_VALUE) + random.nextInt(-40, 40);
      // Phases of filling and of emptying, so that pages come and go.
      if (step / 1_000 % 2 == 0) {
        Object value = new Object();
        map.put(key, value);
        model.put(key, value);
      } else {
        Object value = random.nextInt(8) > 0 ? model.getOrDefault(key, "absent") : "another";
        map.remove(key, value);
        model.remove(key, value);
      }
      assertThat(map.get(key)).isSameInstanceAs(model.get(key));
      assertThat(map.size()).isEqualTo(model.size());
      if (step % 250 == 0) {
        assertThat(map.values()).containsExactlyElementsIn(model.values());
      }
    }
  }
}

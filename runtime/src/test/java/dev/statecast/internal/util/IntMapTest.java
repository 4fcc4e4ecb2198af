package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntMapTest {
  private final IntMap<String> map = new IntMap<>();

  @Test
  void behavesAsAHashMapWhileItFillsAndEmpties() {
    Random random = new Random(1);
    Map<Integer, String> model = new HashMap<>();
    for (int step = 0; step < 10_000; step++) {
      int key = random.nextInt(400) - 200;
      if (random.nextInt(4) > 0 == (step / 1000 % 2 == 0)) {
        String value = "value " + step;
        map.put(key, value);
        model.put(key, value);
      } else if (model.containsKey(key)) {
        map.remove(key, model.remove(key));
      }
      assertThat(map.get(key)).isEqualTo(model.get(key));
      assertThat(map.size()).isEqualTo(model.size());
      if (step % 250 == 0) {
        map.reserve(random.nextInt(50));
        assertThat(map.keys()).asList().containsExactlyElementsIn(model.keySet());
        model.forEach((each, value) -> assertThat(map.get(each)).isEqualTo(value));
      }
    }
  }

  @Test
  void valuesUnderOneKeyAreFoundAndRemovedOneByOne() {
    List<String> values = List.of("ant", "bee", "cat");
    values.forEach(value -> map.add(7, value));

    map.remove(7, values.get(1));
    map.remove(8, values.get(2));

    assertThat(map.find(7, "a", String::startsWith)).isEqualTo("ant");
    assertThat(map.find(7, "b", String::startsWith)).isNull();
    assertThat(map.find(7, "c", String::startsWith)).isEqualTo("cat");
  }

  @Test
  void anEqualValueIsNotTheOneToRemove() {
    map.put(1, "x".repeat(2));
    map.remove(1, "x".repeat(2));
    assertThat(map.get(1)).isEqualTo("xx");
  }

  @Test
  void valuesStandInTheOrderOfTheirArrival() {
    List<String> added = new ArrayList<>();
    for (int key : new Random(1).ints(100).toArray()) {
      added.add("value " + key);
      map.put(key, "value " + key);
    }
    assertThat(map.values()).isEqualTo(added);
  }
}

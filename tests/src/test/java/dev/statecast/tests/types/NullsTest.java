package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Null and empty stay different, and null is a value like any other inside a collection. */
class NullsTest extends ServerAndClient {
  record Label(String text, Integer size) {}

  @Replicated
  static class NullDrawer {
    @ReplicatedProperty List<String> list = new ArrayList<>(List.of("initial"));
    @ReplicatedProperty Set<Integer> set;
    @ReplicatedProperty Map<String, Integer> map;
    @ReplicatedProperty int[] ints;
    @ReplicatedProperty byte[] bytes;
    @ReplicatedProperty BitSet bits;
    @ReplicatedProperty Optional<String> optional;
    @ReplicatedProperty List<Label> labels;
    @ReplicatedProperty List<List<Integer>> nested;
  }

  private final NullDrawer drawer = new NullDrawer();

  @Test
  void nullAndEmptyTakeTurns() {
    drawer.list = null;
    NullDrawer copy = replicate(drawer);
    for (int turn = 0; turn < 2; turn++) {
      assertThat(contents(copy)).isEqualTo("[null, null, null, null, null, null, null]");
      drawer.list = List.of();
      drawer.set = Set.of();
      drawer.map = Map.of();
      drawer.ints = new int[0];
      drawer.bytes = new byte[0];
      drawer.bits = new BitSet();
      drawer.optional = Optional.empty();
      network.tick();
      assertThat(contents(copy)).isEqualTo("[[], [], {}, [], [], {}, Optional.empty]");
      assertThat(contents(replica(lateJoiner(), drawer))).isEqualTo(contents(copy));
      clear();
      network.tick();
    }
  }

  @Test
  void nullElementsKeysAndValues() {
    drawer.list = Arrays.asList(null, "", null);
    drawer.set = new HashSet<>(Arrays.asList(0, null));
    drawer.map = new HashMap<>();
    drawer.map.put(null, 0);
    drawer.map.put("", null);
    drawer.labels = Arrays.asList(null, new Label(null, null), new Label("", 0));
    drawer.nested = Arrays.asList(null, List.of(), Arrays.asList(0, null));
    NullDrawer copy = replicate(drawer);
    assertSameElements(copy);

    Collections.rotate(drawer.list, 1);
    Collections.rotate(drawer.labels, 1);
    Collections.rotate(drawer.nested, 1);
    drawer.set.remove(null);
    drawer.map.put(null, null);
    drawer.map.put("", 0);
    network.tick();

    assertSameElements(copy);
    assertSameElements(replica(lateJoiner(), drawer));
  }

  private void assertSameElements(NullDrawer copy) {
    assertThat(copy.list).isEqualTo(drawer.list);
    assertThat(copy.set).isEqualTo(drawer.set);
    assertThat(copy.map).isEqualTo(drawer.map);
    assertThat(copy.labels).isEqualTo(drawer.labels);
    assertThat(copy.nested).isEqualTo(drawer.nested);
  }

  @SuppressWarnings("NullOptional") // Null must stay different from an empty Optional.
  private void clear() {
    drawer.list = null;
    drawer.set = null;
    drawer.map = null;
    drawer.ints = null;
    drawer.bytes = null;
    drawer.bits = null;
    drawer.optional = null;
  }

  private static String contents(NullDrawer d) {
    return Arrays.deepToString(
        new Object[] {d.list, d.set, d.map, d.ints, d.bytes, d.bits, d.optional});
  }
}

package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Only what changed travels: a change costs the same few bytes however much is around it. */
class BytesPerChangeTest extends ServerAndClient {
  /** The frame's own headers, the path to the value, and the value. */
  private static final int ONE_ENTRY = 50;

  record Crate(String label, int count) {}

  @ReplicatedStruct
  static class WarehouseAisle {
    final Map<String, List<Crate>> bays = new HashMap<>();
    final int[] counts = new int[500];
  }

  @Replicated
  static class Warehouse {
    @ReplicatedProperty final List<Crate> crates = new ArrayList<>();
    @ReplicatedProperty final Map<String, Integer> linked = new LinkedHashMap<>();
    @ReplicatedProperty final Map<String, Integer> hashed = new HashMap<>();
    @ReplicatedProperty final Map<String, Integer> sorted = new TreeMap<>();
    @ReplicatedProperty final Set<String> labels = new HashSet<>();
    @ReplicatedProperty final WarehouseAisle aisle = new WarehouseAisle();
    @ReplicatedProperty final BitSet lit = new BitSet();
    @ReplicatedProperty Map<String, Integer> view = Collections.unmodifiableMap(hashed);
  }

  private final Warehouse warehouse = new Warehouse();

  @BeforeEach
  void fill() {
    for (int i = 0; i < 500; i++) {
      String label = "crate " + i;
      warehouse.crates.add(new Crate(label, i));
      warehouse.linked.put(label, i);
      warehouse.hashed.put(label, i);
      warehouse.sorted.put(label, i);
      warehouse.labels.add(label);
      warehouse.aisle.bays.put(label, new ArrayList<>(List.of(new Crate("x".repeat(100), i))));
      warehouse.lit.set(i * 64);
    }
    server.spawn(warehouse);
    assertThat(bytesOfNextTick()).isGreaterThan(50_000);
  }

  @Test
  void oneSlotOfFiveHundred() {
    assertCostsOneEntry(() -> warehouse.crates.set(250, new Crate("crate 250", -1)));
    assertCostsOneEntry(() -> warehouse.crates.add(new Crate("new", 1)));
    assertCostsOneEntry(() -> warehouse.crates.remove(500));
    assertCostsOneEntry(() -> warehouse.aisle.counts[499] = 7);
    assertCostsOneEntry(() -> warehouse.lit.set(1000));
  }

  @Test
  void oneKeyOfFiveHundred() {
    warehouse.view = null;
    network.tick();
    for (Map<String, Integer> map : List.of(warehouse.linked, warehouse.hashed, warehouse.sorted)) {
      assertCostsOneEntry(() -> map.put("crate 250", -1));
      assertCostsOneEntry(() -> map.put("a new one", 1));
      assertCostsOneEntry(() -> map.remove("crate 0"));
    }
    assertCostsOneEntry(() -> warehouse.linked.put("crate 1", warehouse.linked.remove("crate 1")));
    assertCostsOneEntry(() -> warehouse.labels.add("a new one"));
    assertCostsOneEntry(() -> warehouse.labels.remove("crate 7"));
  }

  @Test
  void oneKeyOfAViewOfAHashMap() {
    Map<String, Integer> hidden = new HashMap<>(warehouse.hashed);
    warehouse.view = Collections.unmodifiableMap(hidden);
    network.tick();

    assertCostsOneEntry(() -> hidden.put("a new one", 1));
  }

  @Test
  void oneFieldDeepInsideAStruct() {
    assertCostsOneEntry(
        () -> warehouse.aisle.bays.get("crate 9").set(0, new Crate("x".repeat(100), -1)));
  }

  @Test
  void anEqualValueCostsNothing() {
    warehouse.crates.replaceAll(crate -> new Crate(crate.label(), crate.count()));
    warehouse.view = new HashMap<>(warehouse.view);

    assertThat(bytesOfNextTick()).isEqualTo(0);
  }

  private void assertCostsOneEntry(Runnable change) {
    change.run();
    int bytes = bytesOfNextTick();
    assertThat(bytes).isGreaterThan(0);
    assertThat(bytes).isAtMost(ONE_ENTRY);
    network.assertConverged();
  }
}

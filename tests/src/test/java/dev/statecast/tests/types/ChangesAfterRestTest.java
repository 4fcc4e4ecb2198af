package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A diff passes over a value that looks as it did. No change may hide behind that. */
class ChangesAfterRestTest extends ServerAndClient {
  record Label(String text) {
    @Override
    public String text() {
      if (text.isEmpty()) {
        throw new IllegalStateException("a blank label");
      }
      return text;
    }
  }

  @ReplicatedStruct
  static class Crate {
    int[] counts = {0};
    Map<String, Integer> prices = new HashMap<>();
    Label tag = new Label("crate");
  }

  @Replicated
  static class Depot {
    @ReplicatedProperty int[] counts = {0};
    @ReplicatedProperty float[] weights = {0};
    @ReplicatedProperty byte[] code = {0};
    @ReplicatedProperty String[] names = {"a", "b"};
    @ReplicatedProperty List<Integer> row = new ArrayList<>();
    @ReplicatedProperty Deque<Integer> queue = new ArrayDeque<>();
    @ReplicatedProperty Set<Integer> set = new LinkedHashSet<>();
    @ReplicatedProperty Set<Integer> sorted = new TreeSet<>();
    @ReplicatedProperty Map<String, Integer> prices = new LinkedHashMap<>();
    @ReplicatedProperty Map<String, int[]> shelves = new HashMap<>(Map.of("top", new int[1]));
    @ReplicatedProperty Optional<int[]> spare = Optional.of(new int[1]);
    @ReplicatedProperty Label sign = new Label("depot");
    @ReplicatedProperty Crate crate = new Crate();
  }

  private final Depot depot = new Depot();

  private void rest() {
    for (int i = 0; i < 3; i++) {
      network.tick();
    }
  }

  /** The values are few, so that many a change goes back to one that was seen before. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyChangeArrivesInItsFrame(int seed) {
    Random random = new Random(seed);
    List<Depot> depots = new ArrayList<>();
    for (int frame = 0; frame < 1_500; frame++) {
      if (depots.size() < 3) {
        depots.add(new Depot());
        server.spawn(depots.get(depots.size() - 1));
      }
      Depot chosen = depots.get(random.nextInt(depots.size()));
      if (random.nextInt(200) == 0) {
        // Another actor takes its row.
        server.despawn(chosen);
        depots.remove(chosen);
      } else {
        change(chosen, random);
      }
      network.tick();
      for (Depot each : depots) {
        assertThat(client.toJson(replica(client, each))).isEqualTo(server.toJson(each));
      }
    }
  }

  private static void change(Depot depot, Random random) {
    int n = random.nextInt(3);
    switch (random.nextInt(16)) {
      case 0 -> depot.counts = n == 0 ? null : new int[n];
      case 1 -> Arrays.fill(depot.counts == null ? new int[0] : depot.counts, n);
      case 2 -> depot.weights[0] = new float[] {0f, -0f, Float.NaN}[n];
      case 3 -> depot.code[0] = (byte) n;
      case 4 -> depot.names[n % 2] = n == 0 ? null : "name " + n;
      case 5 -> toggle(depot.row, n);
      case 6 -> toggle(depot.queue, n);
      case 7 -> toggle(random.nextBoolean() ? depot.set : depot.sorted, n);
      case 8 -> depot.prices.put("item " + n, random.nextInt(2));
      case 9 -> moveToEnd(depot.prices, "item " + n);
      case 10 -> depot.prices.remove("item " + n);
      case 11 -> depot.shelves.get("top")[0] = n;
      case 12 -> depot.spare.orElseThrow()[0] = n;
      case 13 -> depot.sign = new Label("depot " + n);
      case 14 -> depot.crate.counts[0] = n;
      default -> depot.crate.prices.put("nails", n);
    }
  }

  private static void toggle(Collection<Integer> collection, Integer element) {
    if (!collection.remove(element)) {
      collection.add(element);
    }
  }

  private static void moveToEnd(Map<String, Integer> map, String key) {
    for (String held : List.copyOf(map.keySet())) {
      if (held.equals(key)) {
        map.put(held, map.remove(held));
      }
    }
  }

  @Test
  void anotherNaNInAnArrayIsAChange() {
    depot.weights[0] = Float.NaN;
    Depot replica = replicate(depot);
    rest();
    depot.weights[0] = Float.intBitsToFloat(0x7fc0_0001);
    network.tick();
    assertThat(Float.floatToRawIntBits(replica.weights[0])).isEqualTo(0x7fc0_0001);
  }

  @Test
  void theSameEntriesInALinkedMapGainTheirOrder() {
    depot.prices = new HashMap<>(Map.of("a", 1, "b", 2));
    Depot replica = replicate(depot);
    rest();
    depot.prices = new LinkedHashMap<>(depot.prices);
    rest();
    moveToEnd(depot.prices, "a");
    network.tick();
    assertThat(replica.prices.keySet()).containsExactly("b", "a").inOrder();
  }

  @Test
  void whatWasTakenBackWithAFailedStructArrivesOnceThatIsMended() {
    Depot replica = replicate(depot);
    rest();
    depot.crate.counts[0] = 5;
    depot.crate.tag = new Label("");
    assertThrows(ReplicationException.class, network::tick);
    assertThat(replica.crate.counts[0]).isEqualTo(0);

    depot.crate.tag = new Label("mended");
    network.tick();
    assertThat(replica.crate.counts[0]).isEqualTo(5);
  }
}

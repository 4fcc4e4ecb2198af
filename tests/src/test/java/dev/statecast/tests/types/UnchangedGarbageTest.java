package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Comparing collections by content allocates nothing, with or without the JIT's help. */
class UnchangedGarbageTest {
  private static final int ACTORS = 500;

  record Relic(String name, int age) {}

  @Replicated
  static class Museum {
    @ReplicatedProperty final int[] visits = IntStream.range(0, 40).toArray();

    @ReplicatedProperty
    final List<Relic> relics =
        new ArrayList<>(IntStream.range(0, 20).mapToObj(i -> new Relic("relic " + i, i)).toList());

    @ReplicatedProperty final Map<String, Integer> prices = new HashMap<>(Map.of("adult", 1000));
    @ReplicatedProperty final Deque<Relic> queue = new ArrayDeque<>(relics);

    @SuppressWarnings("JdkObsolete") // Games have them.
    @ReplicatedProperty
    final List<Relic> chain = new LinkedList<>(relics);

    @ReplicatedProperty final Relic[] row = relics.toArray(new Relic[0]);
    @ReplicatedProperty final Set<Relic> loans = new HashSet<>(relics);
    @ReplicatedProperty final BitSet open = BitSet.valueOf(new long[] {5, 7});
  }

  @Test
  void unchangedCollectionsAddNothingToAFrame() {
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      client.connect(server.listen("mem://unchanged-garbage"));
      IntStream.range(0, ACTORS).forEach(i -> server.spawn(new Museum()));
      long least = Long.MAX_VALUE;
      for (int frame = 0; frame < 10; frame++) {
        least = Math.min(least, Allocations.of(server::tick));
        client.tick();
      }
      assertThat(client.all(Museum.class)).hasSize(ACTORS);
      // The smallest object takes 16 bytes, so no actor has made one.
      assertThat(least).isLessThan(ACTORS);
    }
  }

  @Test
  void norDoesAListWhoseElementsTakeTurns() {
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      client.connect(server.listen("mem://turning-garbage"));
      List<Museum> museums = IntStream.range(0, ACTORS).mapToObj(i -> new Museum()).toList();
      museums.forEach(server::spawn);
      long least = Long.MAX_VALUE;
      for (int frame = 0; frame < 50; frame++) {
        museums.forEach(museum -> museum.relics.add(museum.relics.remove(0)));
        least = Math.min(least, Allocations.of(server::tick));
        client.tick();
      }

      assertThat(client.all(Museum.class).iterator().next().relics)
          .isEqualTo(museums.get(0).relics);
      assertThat(least).isLessThan(ACTORS);
    }
  }
}

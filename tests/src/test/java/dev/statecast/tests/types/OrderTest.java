package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Linked collections keep their order, and sorted ones the comparator of their initializer. */
class OrderTest extends ServerAndClient {
  @Replicated
  static class OrderedRoster {
    @ReplicatedProperty Map<String, Integer> scores = new LinkedHashMap<>();
    @ReplicatedProperty Set<String> names = new LinkedHashSet<>();
    @ReplicatedProperty Set<String> descending = new TreeSet<>(Comparator.reverseOrder());
  }

  private final OrderedRoster roster = new OrderedRoster();

  @Test
  void aChangeOfOrderAloneArrives() {
    OrderedRoster copy = replicate(roster);
    for (List<String> order :
        List.of(List.of("c", "a", "b"), List.of("b", "a", "c"), List.of("b", "d", "c", "a"))) {
      roster.names.clear();
      roster.names.addAll(order);
      roster.scores.clear();
      order.forEach(name -> roster.scores.put(name, 1));
      network.tick();

      for (OrderedRoster each : List.of(copy, replica(lateJoiner(), roster))) {
        assertThat(each.names).containsExactlyElementsIn(order).inOrder();
        assertThat(each.scores).containsExactlyEntriesIn(roster.scores).inOrder();
      }
    }
  }

  @Test
  void aViewOfALinkedCollectionKeepsItsOrder() {
    Map<String, Integer> scores = new LinkedHashMap<>();
    Set<String> names = new LinkedHashSet<>(List.of("a", "b"));
    names.forEach(name -> scores.put(name, 1));
    roster.scores = Collections.unmodifiableMap(scores);
    roster.names = Collections.synchronizedSet(names);
    OrderedRoster copy = replicate(roster);

    scores.put("a", scores.remove("a"));
    names.remove("a");
    names.add("a");
    network.tick();

    assertThat(copy.scores.keySet()).containsExactly("b", "a").inOrder();
    assertThat(copy.names).containsExactly("b", "a").inOrder();
  }

  @Test
  void aSortedSetKeepsItsComparator() {
    roster.descending.addAll(List.of("a", "c"));
    OrderedRoster copy = replicate(roster);

    roster.descending.add("b");
    network.tick();

    assertThat(copy.descending).containsExactly("c", "b", "a").inOrder();
  }
}

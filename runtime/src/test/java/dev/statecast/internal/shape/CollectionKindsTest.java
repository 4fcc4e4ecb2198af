package dev.statecast.internal.shape;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.generated.Shapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.junit.jupiter.api.Test;

/** Saves hold these numbers, so none may change. */
class CollectionKindsTest {
  @Test
  void eachClassKeepsItsNumber() {
    List<Class<?>> released =
        List.of(
            ArrayList.class,
            LinkedHashSet.class,
            LinkedHashMap.class,
            LinkedList.class,
            ArrayDeque.class,
            Vector.class,
            Stack.class,
            PriorityQueue.class,
            TreeSet.class,
            TreeMap.class,
            EnumSet.class,
            EnumMap.class,
            Hashtable.class,
            IdentityHashMap.class,
            ConcurrentHashMap.class,
            ConcurrentHashMap.KeySetView.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            ConcurrentSkipListSet.class,
            ConcurrentSkipListMap.class,
            CopyOnWriteArrayList.class,
            CopyOnWriteArraySet.class);
    for (int i = 0; i < released.size(); i++) {
      assertThat(CollectionClasses.numberOf(released.get(i))).isEqualTo(i + 1);
    }
  }

  @Test
  void eachOrderKeepsItsNumber() {
    List<Comparator<String>> orders =
        List.of(
            Comparator.naturalOrder(),
            Comparator.reverseOrder(),
            String.CASE_INSENSITIVE_ORDER,
            Comparator.comparing(String::length));

    assertThat(orders.stream().map(order -> (int) CollectionKinds.of(new TreeSet<>(order))))
        .containsExactly(36, 37, 38, 39)
        .inOrder();
  }

  @Test
  void withoutItsComparatorASortedSetBecomesAPlainOne() {
    assertThat(CollectionKinds.create(39, null, ValueShape.of(Shapes.STRING)))
        .isInstanceOf(LinkedHashSet.class);
  }
}

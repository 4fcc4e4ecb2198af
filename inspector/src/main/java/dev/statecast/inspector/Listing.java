package dev.statecast.inspector;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/** The first rows of a list that may be too long to show, and how many there are in all. */
record Listing<R>(int total, List<R> rows) {
  static final int MAX_ROWS = 200;

  static <T, R> Listing<R> of(Collection<T> all, Comparator<T> order, Function<T, R> toRow) {
    return new Listing<>(all.size(), first(all, order).stream().map(toRow).toList());
  }

  /** Does not sort them all, since the game waits meanwhile. */
  static <T> List<T> first(Collection<T> all, Comparator<T> order) {
    PriorityQueue<T> kept = new PriorityQueue<>(order.reversed());
    for (T each : all) {
      if (kept.size() < MAX_ROWS) {
        kept.add(each);
      } else if (order.compare(each, kept.element()) < 0) {
        kept.remove();
        kept.add(each);
      }
    }
    return kept.stream().sorted(order).toList();
  }
}

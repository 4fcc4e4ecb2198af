package dev.statecast.inspector;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;

/** The first rows of a list that may be too long to show, and how many there are in all. */
record Listing<R>(int total, List<R> rows) {
  static final int MAX_ROWS = 200;

  /** Sorts only the rows that it keeps. */
  static <R> Listing<R> of(Collection<R> all, Comparator<R> order) {
    PriorityQueue<R> kept = new PriorityQueue<>(order.reversed());
    for (R each : all) {
      if (kept.size() < MAX_ROWS) {
        kept.add(each);
      } else if (order.compare(each, kept.element()) < 0) {
        kept.remove();
        kept.add(each);
      }
    }
    return new Listing<>(all.size(), kept.stream().sorted(order).toList());
  }

  <T> Listing<T> map(Function<R, T> toRow) {
    return new Listing<>(total, rows.stream().map(toRow).toList());
  }
}

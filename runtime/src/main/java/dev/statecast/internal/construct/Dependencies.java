package dev.statecast.internal.construct;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Orders objects so that each is made after those that its constructor takes. */
public final class Dependencies {
  private record Visit<T>(T node, Iterator<T> needed) {}

  private Dependencies() {}

  /**
   * The nodes and what they need, otherwise in their own order. In a cycle, the last to be reached
   * comes first. It does not recurse, since a chain may be as long as the list.
   */
  public static <T> List<T> inOrder(List<T> nodes, Function<T, List<T>> needs) {
    List<T> ordered = new ArrayList<>(nodes.size());
    Set<T> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Visit<T>> path = new ArrayDeque<>();
    for (Iterator<T> roots = nodes.iterator(); roots.hasNext() || !path.isEmpty(); ) {
      Iterator<T> next = path.isEmpty() ? roots : path.element().needed();
      if (next.hasNext()) {
        T node = next.next();
        if (seen.add(node)) {
          path.push(new Visit<>(node, needs.apply(node).iterator()));
        }
      } else {
        ordered.add(path.pop().node());
      }
    }
    return ordered;
  }
}

package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.wire.MalformedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the replicas that enter in one frame their parents, unless that would make a cycle. */
final class ParentLinks {
  /**
   * @param heldAs {@code OWNER_ONLY} for a component that only the owner may be passed
   */
  private record Tie(@Nullable Entry parent, @Nullable Condition heldAs) {}

  private final Engine engine;
  private final Map<Entry, Tie> changes = new LinkedHashMap<>();

  ParentLinks(Engine engine) {
    this.engine = engine;
  }

  void clear() {
    changes.clear();
  }

  void set(Entry child, @Nullable Entry parent, @Nullable Condition heldAs) {
    if (child.parent() != parent || child.heldAs() != heldAs) {
      changes.put(child, new Tie(parent, heldAs));
    } else if (!changes.isEmpty()) {
      changes.remove(child);
    }
  }

  /** Throws {@link MalformedException}, and changes nothing, if there is a cycle. */
  void apply() {
    if (changes.isEmpty()) {
      return;
    }
    Map<Entry, Entry> roots = new HashMap<>();
    Set<Entry> toAlign = new LinkedHashSet<>();
    changes.keySet().forEach(child -> toAlign.add(findRoot(child, roots)));
    changes.forEach((child, tie) -> Families.link(child, tie.parent(), tie.heldAs()));
    toAlign.forEach(engine.channels::align);
    changes.keySet().forEach(engine.channels::reenter);
    changes.clear();
  }

  /** Remembers the root of everything on the way, so that all walks together are linear. */
  private Entry findRoot(Entry start, Map<Entry, Entry> roots) {
    Set<Entry> path = new HashSet<>();
    Entry top = start;
    for (Entry next = start; next != null; next = parentOf(next)) {
      top = roots.getOrDefault(next, next);
      if (roots.containsKey(next)) {
        break;
      } else if (!path.add(next)) {
        throw new MalformedException(next + " would be its own ancestor");
      }
    }
    for (Entry entry : path) {
      roots.put(entry, top);
    }
    return top;
  }

  private @Nullable Entry parentOf(Entry entry) {
    Tie tie = changes.get(entry);
    return tie == null ? entry.parent() : tie.parent();
  }
}

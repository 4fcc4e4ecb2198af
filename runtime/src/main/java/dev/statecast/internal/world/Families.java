package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parents and children. A child follows its parent's owner, channels and lifetime. */
public final class Families {
  private final Engine engine;

  Families(Engine engine) {
    this.engine = engine;
  }

  public void setParent(Object child, @Nullable Object parent) {
    engine.checkNotDiffing();
    setParent(requireNative(child), parent == null ? null : requireNative(parent));
  }

  public void setParent(Entry child, @Nullable Entry parent) {
    if (child.parent() != parent) {
      Entry holder = child.heldAs() == null ? null : child.parent();
      setParent(child, parent, null);
      engine.components.recheck(holder);
    }
  }

  /** The entry of an actor that has no parent to follow, or an exception. */
  public Entry requireRoot(Object actor) {
    Entry entry = engine.actors.require(actor);
    if (entry.parent() != null) {
      throw new IllegalArgumentException(
          entry + " follows its parent, " + entry.parent() + "; use that, or set it loose first");
    }
    return entry;
  }

  /**
   * @param heldAs who may see the child if it is a component
   */
  void setParent(Entry child, @Nullable Entry parent, @Nullable Condition heldAs) {
    child.ties().released = false;
    if (child.parent() == parent && child.heldAs() == heldAs) {
      return;
    }
    if (parent != null && isAtOrAbove(child, parent)) {
      throw new IllegalArgumentException(
          child + " cannot be a child of " + parent + ": it would be its own ancestor");
    }
    link(child, parent, heldAs);
    engine.channels.align(child);
    engine.channels.reenter(child);
    child.family().forEach(engine.channels::rescreen);
  }

  static boolean isAtOrAbove(Entry upper, Entry lower) {
    // Only an actor that has children can be an ancestor, which keeps building a chain linear.
    for (Entry each = lower; each != null; each = upper.children() == null ? null : each.parent()) {
      if (each == upper) {
        return true;
      }
    }
    return false;
  }

  public @Nullable Object parent(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    return entry == null || entry.parent() == null ? null : entry.parent().actor;
  }

  public List<Object> children(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    List<Object> children = new ArrayList<>();
    if (entry != null && entry.children() != null) {
      for (Entry child : entry.children()) {
        if (child.actor != null) {
          children.add(child.actor);
        }
      }
    }
    return children;
  }

  /** Cuts the ties of an actor that goes. Children that stay are set loose. */
  void detach(Entry entry) {
    unlink(entry);
    if (entry.children() != null) {
      for (Entry child : new ArrayList<>(entry.children())) {
        if (child.isPresent()) {
          setParent(child, null);
        } else {
          unlink(child);
        }
      }
    }
  }

  /** Ties or cuts the knot and nothing else; the caller aligns the family. */
  static void link(Entry child, @Nullable Entry parent, @Nullable Condition heldAs) {
    child.ties().heldAs = heldAs;
    if (child.parent() == parent) {
      return;
    }
    unlink(child);
    child.ties().parent = parent;
    if (parent != null) {
      Ties ties = parent.ties();
      if (ties.children == null) {
        ties.children = new LinkedHashSet<>();
      }
      ties.children.add(child);
    }
    if (child.owner() != null && parent == null) {
      child.owner().ownedRoots.add(child);
    } else if (child.owner() != null) {
      child.owner().ownedRoots.remove(child);
    }
  }

  private Entry requireNative(Object actor) {
    Entry entry = engine.actors.requireMine(actor);
    if (entry.lender() != null) {
      throw new IllegalArgumentException(
          entry
              + " was handed over by "
              + entry.lender()
              + "; only that world can change its family");
    }
    return entry;
  }

  private static void unlink(Entry child) {
    Entry parent = child.parent();
    if (parent != null) {
      Set<Entry> siblings = Objects.requireNonNull(parent.children());
      siblings.remove(child);
      parent.ties().children = siblings.isEmpty() ? null : siblings;
      child.ties().parent = null;
    }
  }
}

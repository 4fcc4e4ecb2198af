package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ActorRelations;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parents and children. A child follows its parent's owner, channels and lifetime. */
public final class Families {
  /** Holders whose children may have stopped matching their component properties. */
  final Set<ActorRecord> doubtful = new LinkedHashSet<>();

  private final Environment env;
  private final Actors actors;
  private final Channels channels;

  public Families(Environment env, Actors actors, Channels channels) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
  }

  public void setParent(Object child, @Nullable Object parent) {
    env.checkMayChangeActors();
    ActorRecord lower = requireAtHome(child);
    ActorRecord upper = parent == null ? null : requireAtHome(parent);
    if (upper != null) {
      lower.checkIsIn(upper.partition());
    }
    setParent(lower, upper);
  }

  public void setParent(ActorRecord child, @Nullable ActorRecord parent) {
    if (child.parent() != parent) {
      ActorRecord holder = child.holder();
      setParent(child, parent, null);
      recheck(holder);
    }
  }

  /** Has a holder's components looked at again, whether or not its properties have changed. */
  public void recheck(@Nullable ActorRecord holder) {
    if (holder != null && holder.model().holdsComponents) {
      doubtful.add(holder);
    }
  }

  /** Moves a child with its family. For a component, {@code heldAs} is who may see it. */
  public void setParent(
      ActorRecord child, @Nullable ActorRecord parent, @Nullable Condition heldAs) {
    child.relations().released = false;
    if (child.parent() == parent && child.heldAs() == heldAs) {
      return;
    }
    if (parent != null && isAtOrAbove(child, parent)) {
      throw new IllegalArgumentException(
          child + " cannot be a child of " + parent + ": it would be its own ancestor");
    }
    link(child, parent, heldAs);
    channels.align(child);
    channels.reenter(child);
    child.family().forEach(channels::refilter);
  }

  static boolean isAtOrAbove(ActorRecord upper, ActorRecord lower) {
    // Only an actor that has children can be an ancestor, which keeps building a chain linear.
    ActorRecord each = lower;
    while (each != null && each != upper && !upper.children().isEmpty()) {
      each = each.parent();
    }
    return each == upper;
  }

  public @Nullable Object parent(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return record == null || record.parent() == null ? null : record.parent().actor;
  }

  public List<Object> children(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return ActorRecord.objectsOf(record == null ? Set.of() : actors.inOrder(record.children()));
  }

  /** Takes an actor that goes out of its family. Children that stay are set loose. */
  void detach(ActorRecord record) {
    unlink(record);
    for (ActorRecord child : List.copyOf(record.children())) {
      if (child.isPresent()) {
        setParent(child, null);
      } else {
        unlink(child);
      }
    }
  }

  /** Sets the parent and nothing else. The caller brings the family's channels into line. */
  public static void link(
      ActorRecord child, @Nullable ActorRecord parent, @Nullable Condition heldAs) {
    child.relations().heldAs = heldAs;
    child.table.parentEdits++;
    if (child.parent() == parent) {
      return;
    }
    unlink(child);
    child.relations().parent = parent;
    if (parent != null) {
      ActorRelations relations = parent.relations();
      if (relations.children == null) {
        relations.children = new LinkedHashSet<>();
      }
      relations.children.add(child);
    }
    if (child.owner() != null && parent == null) {
      child.owner().ownedRoots.add(child);
    } else if (child.owner() != null) {
      child.owner().ownedRoots.remove(child);
    }
  }

  private ActorRecord requireAtHome(Object actor) {
    ActorRecord record = actors.requireMine(actor);
    if (record.home() != null) {
      String why = record + " was handed over by " + record.home();
      throw new IllegalArgumentException(why + "; only that world can change its family");
    }
    return record;
  }

  private static void unlink(ActorRecord child) {
    ActorRecord parent = child.parent();
    if (parent != null) {
      Set<ActorRecord> others = parent.children();
      others.remove(child);
      parent.relations().children = others.isEmpty() ? null : others;
      child.relations().parent = null;
    }
  }
}

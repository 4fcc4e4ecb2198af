package dev.statecast.internal.receive;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Channels;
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
  /** {@code heldAs} is {@code OWNER_ONLY} for a component that only its owner may be sent. */
  private record ParentLink(@Nullable ActorRecord parent, @Nullable Condition heldAs) {}

  private final Channels channels;
  private final Map<ActorRecord, ParentLink> changes = new LinkedHashMap<>();

  ParentLinks(Channels channels) {
    this.channels = channels;
  }

  void clear() {
    changes.clear();
  }

  void set(ActorRecord child, @Nullable ActorRecord parent, @Nullable Condition heldAs) {
    if (child.parent() != parent || child.heldAs() != heldAs) {
      changes.put(child, new ParentLink(parent, heldAs));
    } else if (!changes.isEmpty()) {
      changes.remove(child);
    }
  }

  /** Throws {@link MalformedException}, and changes nothing, if there is a cycle. */
  void apply() {
    if (changes.isEmpty()) {
      return;
    }
    Map<ActorRecord, ActorRecord> roots = new HashMap<>();
    Set<ActorRecord> toAlign = new LinkedHashSet<>();
    changes.keySet().forEach(child -> toAlign.add(findRoot(child, roots)));
    changes.forEach((child, link) -> Families.link(child, link.parent(), link.heldAs()));
    toAlign.forEach(channels::align);
    changes.keySet().forEach(channels::reenter);
    changes.clear();
  }

  /** Remembers the root of everything on the way, so that all walks together are linear. */
  private ActorRecord findRoot(ActorRecord start, Map<ActorRecord, ActorRecord> roots) {
    Set<ActorRecord> path = new HashSet<>();
    ActorRecord top = start;
    for (ActorRecord next = start; next != null; next = parentOf(next)) {
      top = roots.getOrDefault(next, next);
      if (roots.containsKey(next)) {
        break;
      } else if (!path.add(next)) {
        throw new MalformedException(next + " would be its own ancestor");
      }
    }
    for (ActorRecord record : path) {
      roots.put(record, top);
    }
    return top;
  }

  private @Nullable ActorRecord parentOf(ActorRecord record) {
    ParentLink link = changes.get(record);
    return link == null ? record.parent() : link.parent();
  }
}

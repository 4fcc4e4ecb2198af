package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The components that have lost their holder since the last send, with their descendants. They have
 * left the game's world, but keep their rows and NetIds until the send, in case another holder has
 * taken them by then. Meanwhile their entries have no object.
 */
final class ReleasedComponents {
  /**
   * @param holder the actor that held it, if that has been despawned
   */
  private record Released(Object actor, @Nullable Object holder) {}

  private final Engine engine;
  private final Map<Entry, Released> byEntry = new LinkedHashMap<>();
  private final IdentityHashMap<Object, Entry> byActor = new IdentityHashMap<>();

  ReleasedComponents(Engine engine) {
    this.engine = engine;
  }

  @Nullable Entry entryOf(Object actor) {
    return byActor.isEmpty() ? null : byActor.get(actor);
  }

  void add(Entry component, @Nullable Object despawnedHolder) {
    List<Entry> family = component.family();
    family.forEach(engine.outbox::address);
    for (Entry entry : family) {
      byEntry.put(entry, new Released(entry.actor(), entry == component ? despawnedHolder : null));
      byActor.put(entry.actor(), entry);
      entry.table.setAwake(entry, false);
      entry.ties().owner = null;
      engine.actors.detach(entry);
    }
    // Without its parent, nothing else would keep a secret one hidden.
    Families.link(component, null, Condition.SERVER_ONLY);
  }

  /**
   * Brings an object back for a new holder, and returns its family; or despawns it and returns
   * none, if it is to be a new actor.
   */
  List<Entry> restore(Object actor, Entry holder) {
    Entry entry = entryOf(actor);
    if (entry == null) {
      return List.of();
    } else if (Objects.requireNonNull(byEntry.get(entry)).holder() == holder.actor
        || entry.source() != holder.source()) {
      // A pooled holder has been spawned again, or the component has gone to another world's actor.
      end(entry);
      return List.of();
    }
    List<Entry> family = reattach(entry);
    family.stream().filter(each -> each.replica == null).forEach(engine.dormancy::rouse);
    return family;
  }

  /** Despawns the entry if it is one of these. */
  void end(@Nullable Entry entry) {
    if (entry != null && byEntry.containsKey(entry)) {
      reattach(entry);
      if (entry.isPresent() && entry.replica == null) {
        engine.authority.despawn(entry);
      }
    }
  }

  void endAll() {
    while (!byEntry.isEmpty()) {
      Entry root = byEntry.keySet().iterator().next().root();
      reattach(root);
      if (root.isPresent() && root.replica == null) {
        engine.authority.remove(root);
      }
    }
  }

  private List<Entry> reattach(Entry top) {
    List<Entry> family = top.family();
    for (Entry entry : family) {
      Object actor = Objects.requireNonNull(byEntry.remove(entry)).actor();
      byActor.remove(actor);
      // A lender may have ended a borrowed one meanwhile.
      if (entry.isPresent()) {
        engine.actors.attach(entry, actor);
        entry.table.setActor(entry);
        engine.targets.setActor(entry.netId, actor);
      }
    }
    return family;
  }
}

package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The components that have lost their holder since the last send, with their descendants. They have
 * left the game's world, but keep their rows and NetIds until the send, in case another holder has
 * taken them by then. Meanwhile their records have no object.
 */
public final class ReleasedComponents {
  /** The holder is the actor that held it, if that has been despawned. */
  private record Released(Object actor, @Nullable Object holder) {}

  private final Actors actors;
  private final Authority authority;
  private final Map<ActorRecord, Released> byRecord = new LinkedHashMap<>();
  private final IdentityHashMap<Object, ActorRecord> byActor = new IdentityHashMap<>();

  ReleasedComponents(Actors actors, Authority authority) {
    this.actors = actors;
    this.authority = authority;
  }

  public @Nullable ActorRecord recordOf(Object actor) {
    return byActor.isEmpty() ? null : byActor.get(actor);
  }

  void add(ActorRecord component, @Nullable Object despawnedHolder) {
    List<ActorRecord> family = component.family();
    authority.hooks.forEach(hook -> family.forEach(hook::leaving));
    for (ActorRecord record : family) {
      byRecord.put(
          record, new Released(record.actor(), record == component ? despawnedHolder : null));
      byActor.put(record.actor(), record);
      record.table.setAwake(record, false);
      record.relations().owner = null;
      actors.detach(record);
    }
    // Without its parent, nothing else would keep a secret one hidden.
    Families.link(component, null, Condition.SERVER_ONLY);
  }

  /** Brings an object back for a new holder. Returns its family, or none if it starts anew. */
  List<ActorRecord> restore(Object actor, ActorRecord holder) {
    ActorRecord record = recordOf(actor);
    if (record == null) {
      return List.of();
    } else if (Objects.requireNonNull(byRecord.get(record)).holder() == holder.actor
        || record.source() != holder.source()
        || record.partition() != holder.partition()) {
      // A pooled holder has been spawned again, or the new one is another world's or partition's.
      end(record);
      return List.of();
    }
    List<ActorRecord> family = reattach(record);
    family.stream().filter(each -> each.replica == null).forEach(authority.dormancy::markAwake);
    return family;
  }

  /** Despawns an actor at once, if it is one of these. */
  public void end(@Nullable ActorRecord record) {
    if (record != null && byRecord.containsKey(record)) {
      reattach(record);
      if (record.isPresent() && record.replica == null) {
        authority.despawn(record);
      }
    }
  }

  void endAll() {
    while (!byRecord.isEmpty()) {
      ActorRecord root = byRecord.keySet().iterator().next().root();
      reattach(root);
      if (root.isPresent() && root.replica == null) {
        authority.remove(root);
      }
    }
  }

  private List<ActorRecord> reattach(ActorRecord top) {
    List<ActorRecord> family = top.family();
    for (ActorRecord record : family) {
      Object actor = Objects.requireNonNull(byRecord.remove(record)).actor();
      byActor.remove(actor);
      // Its home may have ended it meanwhile, if that is another world.
      if (record.isPresent()) {
        actors.attach(record, actor);
        authority.targets.setActor(record.netId, actor);
      }
    }
    return family;
  }
}

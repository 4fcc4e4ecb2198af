package dev.statecast.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the own actors that refer to a replica which is going out of sight, for {@link
 * AbsentReferences}. It reads their Java fields, since the rows lack what the game has set since
 * the last diff, and all that is server-only.
 */
public final class LeavingTargets implements Handles {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final AbsentReferences absentReferences;
  private final Context context;
  private final Map<ClassModel, Rows> scratch = new HashMap<>();
  private final Set<Object> leaving = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<ActorProperty> found = new ArrayList<>();
  private boolean refersToOne;

  LeavingTargets(
      Environment env, Actors actors, Channels channels, AbsentReferences absentReferences) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.absentReferences = absentReferences;
    targets = absentReferences.targets;
    context = env.context.fork(this);
  }

  /** Call it while the replicas are still in the world. */
  public void keepReferencesTo(List<ActorRecord> replicas) {
    if (replicas.isEmpty() || (!env.hasPartners && !channels.writesForOthers())) {
      return;
    }
    for (ActorRecord replica : replicas) {
      if (replica.actor != null && replica.isOutOfSight()) {
        leaving.add(replica.actor);
      }
    }
    if (leaving.isEmpty()) {
      return;
    }
    actors.tables.forEach(this::scan);
    for (ActorRecord replica : replicas) {
      ReferenceTarget target = targets.find(replica.netId);
      if (target != null && target.holders != null) {
        target.holders.forEach(this::scan);
      }
    }
    leaving.clear();
    found.forEach(absentReferences::keepLeaving);
    found.clear();
    absentReferences.settle();
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    refersToOne |= leaving.contains(actor);
    return null;
  }

  /** The targets know their dormant holders, except for server-only properties. */
  private void scan(ClassTable table) {
    if (table.model.holdsReferences) {
      boolean all = Arrays.stream(table.model.views).anyMatch(LeavingTargets::hasSecretReference);
      for (int row = 0, end = all ? table.size() : table.awake(); row < end; row++) {
        scan(table.record(row));
      }
    }
  }

  private void scan(ActorRecord holder) {
    if (holder.actor == null || !targets.keepsReferences(holder)) {
      return;
    }
    for (LayerView view : holder.model().views) {
      ClassModel layer = view.layer;
      Rows rows = scratch.computeIfAbsent(layer, same -> new Rows(same.layout, 1));
      for (Field field : layer.referenceFields) {
        refersToOne = false;
        if (ActorProperty.isWrittenHere(holder, layer, field)) {
          env.readQuietly(holder.actor(), layer, field, rows, context);
        }
        if (refersToOne) {
          found.add(new ActorProperty(holder, layer, field));
        }
      }
    }
  }

  private static boolean hasSecretReference(LayerView view) {
    return Arrays.stream(view.layer.referenceFields)
        .anyMatch(field -> view.condition(field) == Condition.SERVER_ONLY);
  }
}

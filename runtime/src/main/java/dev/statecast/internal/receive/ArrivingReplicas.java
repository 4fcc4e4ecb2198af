package dev.statecast.internal.receive;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Unmade;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the objects of the replicas that a frame brings. */
record ArrivingReplicas(
    Environment env, Actors actors, ReferenceTracker targets, Factories factories) {
  /** Whatever cannot be made is reported, and stays without an object. */
  void create(List<ActorRecord> arriving) {
    Map<ActorRecord, Arrival> waiting = null;
    for (int i = 0; i < arriving.size(); i++) {
      ActorRecord record = arriving.get(i);
      ActorRecord holder = record.parent();
      if (!record.isPresent()) {
        continue;
      }
      if (factories.needsValues(record.model())
          || (holder != null && factories.makesComponents(holder.model()))) {
        waiting = waiting != null ? waiting : new LinkedHashMap<>();
        waiting.put(record, new Arrival(record, waiting, env.context));
      } else {
        create(record, null);
      }
    }
    if (waiting != null) {
      Map<ActorRecord, Arrival> byRecord = waiting;
      List<Arrival> all = new ArrayList<>(waiting.values());
      for (Arrival each : factories.inOrder(all, netId -> byRecord.get(actors.record(netId)))) {
        // An argument may lack an actor that is made later, or hash one that has no values yet.
        Objects.requireNonNull(each.record.replica).rewritesReferences = true;
        create(each.record, each);
      }
      factories.undoSideEffects();
    }
    actors.indexAttached();
  }

  private void create(ActorRecord record, @Nullable Arrival values) {
    Object actor;
    Remote source = Objects.requireNonNull(record.source());
    Handles handles = env.context.handles;
    try {
      env.context.trust(source.isTrusted());
      if (values != null && !source.isTrusted()) {
        // A client must not have a constructor run on an actor that is not its own.
        env.context.handles = new LimitedHandles(handles, actors, each -> each.source() == source);
      }
      actor = values == null ? factories.create(record.model()) : factories.create(values);
    } catch (Throwable thrown) {
      MissingAssets.note(record, null, thrown);
      env.failures.add(record.source(), "cannot make the replica of " + record, thrown);
      return;
    } finally {
      env.context.handles = handles;
    }
    actors.attach(record, actor);
    targets.setActor(record.netId, actor);
  }

  private static final class Arrival implements Unmade {
    final ActorRecord record;
    private final Map<ActorRecord, Arrival> others;
    private final Context context;

    Arrival(ActorRecord record, Map<ActorRecord, Arrival> others, Context context) {
      this.record = record;
      this.others = others;
      this.context = context;
    }

    @Override
    public ClassModel model() {
      return record.model();
    }

    @Override
    public int netId() {
      return record.netId;
    }

    @Override
    public @Nullable Object actor() {
      return record.actor;
    }

    @Override
    public @Nullable Unmade parent() {
      return others.get(record.parent());
    }

    /**
     * What only the owner is sent is zero for everyone else. A client's may lack another's actor.
     */
    @Override
    public boolean has(ClassModel layer, Field field) {
      if (!context.isTrusted
          && field.words == 0
          && rowsOf(layer, field).object(row(), field) instanceof Handle target) {
        return context.handles.resolve(target) != null;
      }
      return Unmade.super.has(layer, field) || conditionOf(layer, field) == Condition.OWNER_ONLY;
    }

    private Condition conditionOf(ClassModel layer, Field field) {
      return record.views()[layer.depth].condition(field);
    }

    @Override
    public Rows rowsOf(ClassModel layer, Field field) {
      boolean isFrozen =
          LayerView.isFrozen(
              conditionOf(layer, field), Objects.requireNonNull(record.replica).owned);
      return isFrozen ? record.layer(layer).initial() : record.layer(layer);
    }

    @Override
    public int row() {
      return record.row;
    }

    @Override
    public Context context() {
      return context;
    }
  }
}

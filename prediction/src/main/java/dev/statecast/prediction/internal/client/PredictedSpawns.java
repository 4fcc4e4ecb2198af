package dev.statecast.prediction.internal.client;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Replica;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.history.Histories;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Actors that a step has spawned here, until the authority's take their objects over. */
final class PredictedSpawns {
  private final Engine engine;
  private final Histories histories;
  private final Predictions predictions;
  private final PropertyCopier copier;

  /** The objects of the running step that will never be shown. */
  private final List<Object> unused = new ArrayList<>();

  /** The spawns of the running method that stand for earlier ones, with the game's new objects. */
  private final Map<Prediction, Object> repeated = new LinkedHashMap<>();

  PredictedSpawns(Parts parts, Predictions predictions) {
    engine = parts.engine;
    histories = parts.histories;
    this.predictions = predictions;
    copier = new PropertyCopier(engine.env, histories);
  }

  /** A replay gives the game's new object's values to the one that it has shown already. */
  void spawn(Object actor, ActorRecord spawner, long step) {
    ClassModel model = engine.env.schema.require(actor.getClass());
    Prediction earlier = find(spawner.actor, model, Prediction.NEVER);
    ActorRecord same = engine.actors.recordOf(actor);
    if (same != null && (earlier == null || earlier.actor != actor)) {
      throw new IllegalArgumentException(same + " is already in this world");
    }
    Prediction spawn = earlier != null ? earlier : create(actor, model, spawner);
    spawn.base = step;
    spawn.death = Prediction.NEVER;
    spawn.replica.isHidden = false;
    if (spawn.actor != actor) {
      copier.copy(model, actor, spawn.actor);
      repeated.put(spawn, actor);
      histories.aliases.put(actor, spawn.actor);
      unused.add(actor);
    }
  }

  /** The game may have set more on a new object after its spawn. */
  void afterMethod() {
    if (!repeated.isEmpty()) {
      repeated.forEach((spawn, fresh) -> copier.copy(spawn.record.model(), fresh, spawn.actor));
      repeated.clear();
      for (Prediction each : predictions.all) {
        if (each.record.model().holdsReferences) {
          each.history.rewriteReferences();
        }
      }
    }
  }

  /** The object that the game has been shown in place of a replay's new one, or else that one. */
  Object shown(Object actor) {
    return histories.aliases.getOrDefault(actor, actor);
  }

  void afterStep() {
    if (!unused.isEmpty()) {
      unused.forEach(this::free);
      unused.clear();
      histories.aliases.clear();
    }
  }

  void ignore(Object actor) {
    unused.add(actor);
  }

  /** Gives a replica of the frame that is being decoded the object of its predicted spawn. */
  void adopt(ActorRecord replica, Report.Spawn confirmed) {
    Prediction spawn =
        find(engine.actors.find(confirmed.spawner()), replica.model(), confirmed.input());
    if (spawn == null || replica.stage != ActorRecord.Stage.NEW || replica.actor != null) {
      return;
    }
    discard(spawn);
    engine.replicas.adopt(replica, spawn.actor);
    engine.targets.setActor(replica.netId, spawn.actor);
    Prediction heir = predictions.add(replica, spawn.history);
    heir.base = spawn.base;
    heir.death = spawn.death;
    heir.isAnnounced = spawn.isAnnounced;
    heir.replica.isHidden = spawn.replica.isHidden;
    heir.isNew = false;
    heir.isAdopted = true;
    heir.isOwnSpawn = true;
    heir.reportedNanos = engine.env.nowNanos;
  }

  /** Despawns one that the authority has not made. */
  void refuse(Prediction spawn) {
    spawn.death = spawn.base;
    predictions.announce(spawn);
    boolean isHere = spawn.record.isPresent();
    discard(spawn);
    spawn.history.close();
    if (isHere) {
      free(spawn.actor);
    }
  }

  /** The step may have taken the object from the pool that the game has given as a factory. */
  private void free(Object actor) {
    try {
      engine.factories.free(engine.env.schema.require(actor.getClass()), actor);
    } catch (Throwable thrown) {
      engine.env.failures.add(
          "the factory failed to take back a " + actor.getClass().getName(), thrown);
    }
  }

  private Prediction create(Object actor, ClassModel model, ActorRecord spawner) {
    // A replica under one of this world's NetIds, so that it is neither sent nor saved.
    ActorRecord record = new ActorRecord(engine.netIds.allocate(), engine.actors.table(model));
    record.replica = new Replica(Objects.requireNonNull(spawner.source()), model.views);
    record.replica.upstream.replicaCount++;
    record.stage = ActorRecord.Stage.LIVE;
    engine.actors.add(record);
    engine.actors.attach(record, actor);
    Prediction spawn = predictions.add(record);
    spawn.spawner = spawner.actor;
    spawn.isNew = false;
    spawn.isAnnounced = false;
    spawn.isOwnSpawn = true;
    return spawn;
  }

  private void discard(Prediction spawn) {
    predictions.remove(spawn);
    if (spawn.record.isPresent()) {
      spawn.replica.upstream.replicaCount--;
      engine.authority.discard(spawn.record);
    }
  }

  /**
   * The first unconfirmed spawn nearest to a step; with {@code NEVER}, one that was rolled back.
   */
  private @Nullable Prediction find(@Nullable Object spawner, ClassModel model, long step) {
    Prediction best = null;
    for (Prediction each : predictions.all) {
      boolean fits =
          spawner != null
              && (each.spawner == spawner
                  || (step != Prediction.NEVER && descendsFrom(each, spawner)))
              && each.record.model() == model
              && each.isReplica()
              && (each.base == Prediction.NEVER) == (step == Prediction.NEVER);
      if (fits && (best == null || Math.abs(each.base - step) < Math.abs(best.base - step))) {
        best = each;
      }
    }
    return best;
  }

  /** Whether its spawner is itself an unconfirmed spawn of an actor, at any remove. */
  private boolean descendsFrom(Prediction spawn, Object ancestor) {
    Prediction parent = predictions.of(spawn.spawner);
    return parent != null
        && parent.spawner != null
        && (parent.spawner == ancestor || descendsFrom(parent, ancestor));
  }
}

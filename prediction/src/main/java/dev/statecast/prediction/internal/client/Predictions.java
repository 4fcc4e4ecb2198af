package dev.statecast.prediction.internal.client;

import dev.statecast.DespawnReason;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.ShownValues;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.history.ActorHistory;
import dev.statecast.prediction.internal.history.Histories;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The replicas that are predicted, in the order in which they step. */
final class Predictions {
  /** As on the authority. A spawn that has no NetId from there will get a later one. */
  private static final Comparator<Prediction> ORDER =
      Comparator.<Prediction, Boolean>comparing(each -> each.spawner != null)
          .thenComparingInt(each -> each.record.netId);

  final List<Prediction> all = new ArrayList<>();
  final HiddenReplicas hidden;
  private final IdentityHashMap<Object, Prediction> byActor = new IdentityHashMap<>();
  private final Engine engine;
  private final Histories histories;
  private final Reverter reverter;
  private final Context copying;
  private final StepClock clock;
  private boolean isSorted = true;

  Predictions(Parts parts) {
    engine = parts.engine;
    histories = parts.histories;
    clock = parts.clock;
    hidden = new HiddenReplicas(engine);
    reverter = new Reverter(engine.env, engine.actors);
    copying = engine.env.context.fork(new ObjectHandles());
  }

  @Nullable Prediction of(@Nullable Object actor) {
    return byActor.get(actor);
  }

  Prediction add(ActorRecord record) {
    return add(record, histories.open(record.model(), record.actor(), clock.window()));
  }

  Prediction add(ActorRecord record, ActorHistory history) {
    Prediction prediction =
        new Prediction(record, history, new ShownValues(engine.env, copying, record));
    prediction.replica.isAhead = true;
    engine.actors.queueIfSteady(record);
    prediction.isAnnounced = !prediction.replica.isHidden;
    prediction.death = hidden.take(record);
    all.add(prediction);
    byActor.put(prediction.actor, prediction);
    isSorted = false;
    return prediction;
  }

  /** Never while the list is being walked. */
  void sort() {
    if (!isSorted) {
      all.sort(ORDER);
      isSorted = true;
    }
  }

  /** Leaves its history open, for an heir. */
  void remove(Prediction prediction) {
    all.remove(prediction);
    byActor.remove(prediction.actor, prediction);
    if (prediction.spawner != null) {
      engine.netIds.free(prediction.record.netId);
    }
  }

  /** Hands a replica back to its frames. */
  void release(Prediction prediction) {
    remove(prediction);
    prediction.history.close();
    prediction.replica.isAhead = false;
    if (prediction.isReplica()) {
      reverter.revert(prediction.record);
      prediction.death = Prediction.NEVER;
      announce(prediction);
    }
  }

  /** Tells the game the rest, once no frame's {@code onSpawn} is yet to come. */
  void announceAfterFrame() {
    hidden.announce();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).isArriving) {
        all.get(i).isArriving = false;
        announce(all.get(i));
      }
    }
  }

  /** Tells the game what has changed, come or gone since it last heard. */
  void announce() {
    for (int i = 0; i < all.size(); i++) {
      if (!all.get(i).isArriving) {
        announce(all.get(i));
      }
    }
  }

  void announce(Prediction prediction) {
    boolean isThere = prediction.death == Prediction.NEVER && prediction.base != Prediction.NEVER;
    if (!prediction.isReplica()) {
      return;
    }
    prediction.replica.isHidden = !isThere;
    if (isThere == prediction.isAnnounced) {
      if (isThere) {
        prediction.shown.announce();
      }
      return;
    }
    prediction.isAnnounced = isThere;
    if (isThere) {
      prediction.shown.reset();
      engine.callbacks.spawned.run(prediction.record, null);
    } else {
      engine.callbacks.despawned.run(prediction.record, DespawnReason.DESTROYED);
    }
  }
}

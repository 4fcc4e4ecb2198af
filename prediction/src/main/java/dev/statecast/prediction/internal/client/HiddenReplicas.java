package dev.statecast.prediction.internal.client;

import dev.statecast.DespawnReason;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Replica;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Replicas that are not predicted, and that a step has despawned here, as a coin that was taken.
 */
final class HiddenReplicas {
  private static final class Entry {
    long step;
    boolean isAnnounced;
  }

  private final Callbacks callbacks;
  private final Actors actors;
  private final Reverter reverter;
  private final Map<ActorRecord, Entry> entries = new LinkedHashMap<>();

  private final List<Replica> departing = new ArrayList<>();

  HiddenReplicas(Engine engine) {
    callbacks = engine.callbacks;
    actors = engine.actors;
    reverter = new Reverter(engine.env, actors);
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void hide(ActorRecord record, long step) {
    if (record.replica != null && !record.replica.isHidden && record.actor != null) {
      record.replica.isHidden = true;
      actors.queueIfSteady(record);
      entries.computeIfAbsent(record, same -> new Entry()).step = step;
    }
  }

  /** Those that the frame removes are still there for its callbacks, but not for a later step. */
  void hideForReplay(List<ActorRecord> leaving) {
    for (int i = 0; i < leaving.size(); i++) {
      Replica replica = Objects.requireNonNull(leaving.get(i).replica);
      if (!replica.isHidden) {
        replica.isHidden = true;
        departing.add(replica);
      }
    }
  }

  void endReplay() {
    departing.forEach(replica -> replica.isHidden = false);
    departing.clear();
  }

  /** Hands a replica over to a prediction, and returns the step in which it was hidden, if any. */
  long take(ActorRecord record) {
    Entry entry = entries.remove(record);
    return entry == null ? Prediction.NEVER : entry.step;
  }

  /**
   * Shows again those of the steps from one to another: a rollback's, or those that have been run.
   */
  void show(long first, long last) {
    if (!entries.isEmpty()) {
      entries.forEach(
          (record, entry) -> {
            if (entry.step >= first
                && entry.step <= last
                && record.isPresent()
                && record.replica != null) {
              record.replica.isHidden = false;
              reverter.revert(record);
            }
          });
    }
  }

  /** Tells the game of those that have gone or come back. */
  void announce() {
    for (ActorRecord record :
        entries.isEmpty() ? List.<ActorRecord>of() : List.copyOf(entries.keySet())) {
      Entry entry = Objects.requireNonNull(entries.get(record));
      boolean isHidden = record.replica != null && record.replica.isHidden;
      if (!record.isPresent() || !isHidden) {
        entries.remove(record);
      }
      if (record.isPresent() && isHidden != entry.isAnnounced) {
        entry.isAnnounced = isHidden;
        if (isHidden) {
          callbacks.despawned.run(record, DespawnReason.DESTROYED);
        } else {
          callbacks.spawned.run(record, null);
        }
      }
    }
  }
}

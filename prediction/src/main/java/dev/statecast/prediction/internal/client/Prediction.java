package dev.statecast.prediction.internal.client;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.prediction.internal.ShownValues;
import dev.statecast.prediction.internal.history.ActorHistory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A replica whose object runs ahead of its authority. */
final class Prediction {
  static final long NEVER = Long.MAX_VALUE;
  static final long NO_REPORT = -1;

  final ActorRecord record;
  final Replica replica;
  final Object actor;
  final ActorHistory history;
  final ShownValues shown;

  /** Null unless it takes this world's inputs. */
  @Nullable InputTrack track;

  /** Its history starts here: with the authority's state, or with a predicted spawn. */
  long base;

  /** The step whose state its rows now hold, until that has been compared. */
  long reported = NO_REPORT;

  /** When a report last had it, and when its server last sent any. */
  long reportedNanos;

  long lastServerNanos;

  /** Whether its history has nothing to compare with, so that taking the rows is no correction. */
  boolean isNew = true;

  /** Whether it has the object of a predicted spawn, and so none of its first values. */
  boolean isAdopted;

  boolean wasOwned;

  /** The step in which it was predicted to despawn. */
  long death = NEVER;

  /** For a spawn that the authority has yet to confirm: the actor whose step made it; else null. */
  @Nullable Object spawner;

  /** For such a spawn: the last step that the authority has run, and so would have confirmed. */
  long decided = -1;

  /** Whether it was spawned by one of this world's steps. */
  boolean isOwnSpawn;

  /** Whether the game has been told that it is there. */
  boolean isAnnounced = true;

  /** Whether it was added in the middle of a frame, whose {@code onSpawn} may be yet to come. */
  boolean isArriving;

  /** Its rows have been compared up to this stamp. */
  private int comparedStamp;

  Prediction(ActorRecord record, ActorHistory history, ShownValues shown) {
    this.record = record;
    this.history = history;
    this.shown = shown;
    replica = Objects.requireNonNull(record.replica);
    actor = record.actor();
    wasOwned = replica.owned;
  }

  /** False once it has gone, or this world has become its authority. */
  boolean isReplica() {
    return record.isPresent() && record.replica == replica && !replica.rewrites;
  }

  /** Whether it takes part in a step. */
  boolean isAt(long step) {
    return base < step && step <= death && isReplica();
  }

  /** Whether the rows are sure to hold what the history does at the reported step. */
  boolean matches(Context context, boolean hasBase) {
    if (isNew || isAdopted || death <= reported) {
      return false;
    }
    for (LayerView view : replica.views) {
      for (Field field : view.liveFields(replica.owned)) {
        if (!matches(view, field, context, hasBase)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Puts the object back to the reported step, with the authority's values. */
  void takeRows(Reverter reverter, Context context, boolean hasBase) {
    if (!isNew) {
      history.restore(reported);
    }
    if (isNew || isAdopted) {
      reverter.revert(record);
      return;
    }
    for (LayerView view : replica.views) {
      for (Field field : view.liveFields(replica.owned)) {
        if (!matches(view, field, context, hasBase)) {
          reverter.revert(record, view, field);
        }
      }
    }
  }

  boolean hasNewRows() {
    return record.hasValuesAfter(comparedStamp);
  }

  /** The history at the reported step is the authority's from here on. */
  void confirm(Context context) {
    base = reported;
    death = death <= reported ? NEVER : death;
    reported = NO_REPORT;
    isNew = false;
    isAdopted = false;
    comparedStamp = context.stamp - 1;
  }

  private boolean matches(LayerView view, Field field, Context context, boolean hasBase) {
    LayerTable table = record.layer(view.layer);
    Rows predicted = history.rows(view.layer, reported);
    int row = history.row();
    int stamp = table.stamp(record.row, field);
    // A value that holds actors is stored in two ways, but is right while neither side changes it.
    boolean isSettled =
        field.words == 0 && hasBase && stamp <= comparedStamp && comparedStamp < context.stamp;
    return stamp == 0
        || (isSettled && predicted.sameValue(row, field, history.rows(view.layer, base), row))
        || table.sameValue(record.row, field, predicted, row);
  }
}

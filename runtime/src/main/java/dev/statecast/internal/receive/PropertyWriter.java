package dev.statecast.internal.receive;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a replica's changed values into its object, and remembers which owe an onChange call. */
public final class PropertyWriter {
  final KeyedProperties keyed;
  final PreviousValues previous;
  private final ArrivingValues arriving;
  private final Environment env;
  private final ReplicaFields fields;
  private final ReferenceTracker targets;
  private final Factories factories;

  /** Those of the current frame, and after them some for reuse. */
  private final List<Postponed> postponed = new ArrayList<>();

  private int postponedCount;

  public PropertyWriter(
      Environment env, Actors actors, ReferenceTracker targets, Factories factories) {
    this.env = env;
    this.targets = targets;
    this.factories = factories;
    fields = new ReplicaFields(env, actors);
    keyed = new KeyedProperties(env.context, fields);
    previous = new PreviousValues(env, fields);
    arriving = new ArrivingValues(env, factories);
  }

  /** Returns whether anything was written. */
  boolean write(ActorRecord record, Replica replica) {
    if ((replica.isAhead || replica.isHidden) && !replica.rewrites) {
      targets.track(record);
      return !replica.isHidden && record.hasValuesAfter(replica.appliedStamp);
    }
    boolean wrote = false;
    boolean referencesChanged = false;
    env.context.rebuilds = replica.ownerChanged || replica.rewrites || replica.rewritesReferences;
    boolean whole =
        record.stage == ActorRecord.Stage.NEW || env.context.rebuilds || replica.retried != null;
    if (replica.rewrites && record.actor != null) {
      replica.lacksAssetsIn = null;
    }
    boolean isArrival = ArrivingValues.isPlainArrival(record, replica);
    for (LayerView view : replica.views) {
      long written = isArrival ? arriving.write(record, replica, view) : 0;
      if (written != 0 && view.isAllPlain()) {
        continue;
      }
      LayerTable table = record.layer(view.layer);
      int row = record.row;
      if (!whole
          && table.latestStamp(row) <= replica.appliedStamp
          && view.frozenFields.length == 0) {
        continue;
      } else if (!whole && view.isPlain) {
        wrote |= writeChanged(record, view, table, replica.appliedStamp);
        continue;
      }
      for (Field field : view.sentFields) {
        if ((written >>> field.index & 1) != 0) {
          continue;
        }
        Condition condition = view.condition(field);
        Rows source = LayerView.isFrozen(condition, replica.owned) ? table.initial() : table;
        boolean changed = source.stamp(row, field) > replica.appliedStamp;
        changed |=
            replica.rewritesReferences && source == table && view.layer.holdsReference(field);
        changed |= replica.retried != null && replica.retried.contains(field);
        if ((changed || whole)
            && isWritten(record, replica, condition, source.stamp(row, field), changed)) {
          if (condition == Condition.SKIP_OWNER && replica.predicts()) {
            RowCursor zeros = new RowCursor(new Rows(table.layout, 1), env.context);
            write(record, view.layer, field, zeros);
          } else if (view.layer.holdsReference(field) && field.codec instanceof CompositeCodec) {
            postpone(record, replica, view.layer, field, source);
          } else {
            write(record, view.layer, field, RowCursor.of(source, env.context).at(row));
          }
          wrote = true;
        }
        referencesChanged |= changed && view.layer.holdsReference(field);
      }
    }
    env.context.rebuilds = false;
    if (referencesChanged || record.model().freezes || replica.ownerChanged) {
      targets.track(record);
    }
    return wrote;
  }

  /**
   * Writes the values that hold actors, after the plain fields that their equals and hashCode may
   * read. Sets and maps come last, since such a field may itself hold an actor.
   */
  void writePostponed() {
    writePostponed(/* hashed= */ false);
    writePostponed(/* hashed= */ true);
    env.context.rebuilds = false;
    for (; postponedCount > 0; postponedCount--) {
      postponed.get(postponedCount - 1).forget();
    }
    if (postponed.size() > Growth.BURST) {
      postponed.clear();
    }
  }

  /** Reports a failed write. It is the source's fault only if its frame is being applied. */
  static void blame(ActorRecord record, Field field, Throwable thrown) {
    MissingAssets.note(record, field, thrown);
    Remote source = Objects.requireNonNull(record.source());
    String what = "cannot write " + field.path + " of " + record;
    if (source.env.failures.ifSender(source) == null) {
      source.env.failures.add(what, thrown);
    } else {
      source.blame(what, thrown);
    }
  }

  /** The usual frame of the usual layer, in which only the stamps decide. */
  private boolean writeChanged(
      ActorRecord record, LayerView view, LayerTable table, int appliedStamp) {
    boolean wrote = false;
    RowCursor from = RowCursor.of(table, env.context);
    for (Field field : view.sentFields) {
      if (table.stamp(record.row, field) > appliedStamp) {
        write(record, view.layer, field, from.at(record.row));
        wrote = true;
      }
    }
    return wrote;
  }

  private boolean isWritten(
      ActorRecord record, Replica replica, Condition condition, int stamp, boolean changed) {
    boolean isNew = record.stage == ActorRecord.Stage.NEW;
    // A pooled object must not keep a value from the actor that it was before.
    boolean pooled = isNew && factories.has(record.model());
    if (replica.rewrites) {
      return stamp != 0 || pooled;
    }
    return switch (condition) {
      case OWNER_ONLY -> changed || (isNew && (pooled || !replica.owned));
      case SKIP_OWNER -> replica.predicts() ? pooled : stamp != 0 || pooled;
      case INITIAL_OR_OWNER -> stamp != 0 || pooled;
      default -> changed || pooled;
    };
  }

  private void postpone(
      ActorRecord record, Replica replica, ClassModel layer, Field field, Rows source) {
    if (postponedCount == postponed.size()) {
      postponed.add(new Postponed());
    }
    Postponed next = postponed.get(postponedCount++);
    next.record = record;
    next.replica = replica;
    next.layer = layer;
    next.field = field;
    next.source = source;
    next.rebuilds = env.context.rebuilds;
  }

  private void writePostponed(boolean hashed) {
    for (int i = 0; i < postponedCount; i++) {
      Postponed next = postponed.get(i);
      if (next.layer.hashesReference(next.field) != hashed) {
        continue;
      }
      try {
        env.context.rebuilds = next.rebuilds || keyed.haveMoved(next.record, next.field);
        RowCursor from = RowCursor.of(next.source, env.context).at(next.record.row);
        if (write(next.record, next.layer, next.field, from)) {
          keyed.track(next);
        }
      } catch (Throwable thrown) {
        blame(next.record, next.field, thrown);
      }
    }
  }

  /** Returns whether it has been written. */
  private boolean write(ActorRecord record, ClassModel layer, Field field, RowCursor from) {
    Object actor = record.actor;
    if (actor == null) {
      return false;
    }
    env.context.trust(Objects.requireNonNull(record.source()).isTrusted());
    env.context.keepsFinalsOf = record.isDelegated && !env.context.isTrusted ? actor : null;
    try {
      if (layer.hasOnChange(field)) {
        env.context.steps += previous.writeAndCompare(record, layer, field, from);
      } else {
        fields.write(record, layer, field, from);
      }
      return true;
    } catch (Throwable thrown) {
      blame(record, field, thrown);
      return false;
    } finally {
      env.context.keepsFinalsOf = null;
    }
  }

  /** A property that is written after the frame's others. Reused, so as to make no garbage. */
  @SuppressWarnings("NullAway") // It is filled as it is taken.
  static final class Postponed {
    ActorRecord record;
    Replica replica;
    ClassModel layer;
    Field field;
    Rows source;
    boolean rebuilds;

    /** A spare must not keep an actor or a connection in memory. */
    void forget() {
      record = null;
      replica = null;
    }
  }
}

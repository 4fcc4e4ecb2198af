package dev.statecast.internal.receive;

import dev.statecast.generated.Layer;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.Field;
import java.util.List;
import java.util.Objects;

/**
 * Writes the plain properties of new replicas of one class a property at a time, which is several
 * times faster than a replica at a time. {@link PropertyWriter} writes the rest.
 */
record ArrivingValues(Environment env, Factories factories) {
  /** Few enough for their objects to stay in the cache from one property to the next. */
  private static final int MAX_AT_ONCE = 128;

  /** Takes the records from an index on that are alike, and returns where they end. */
  int write(List<ActorRecord> records, int from) {
    ActorRecord first = records.get(from);
    if (!isPlainArrival(first) || !mayReorder(first.model())) {
      return from;
    }
    int end = from + 1;
    int most = Math.min(records.size(), from + MAX_AT_ONCE);
    while (end < most && isAlike(records.get(end), first)) {
      end++;
    }
    env.context.rebuilds = false;
    env.context.trust(Objects.requireNonNull(first.source()).isTrusted());
    // A pooled object must not keep a value from the actor that it was before.
    int since = factories.has(first.model()) ? -1 : 0;
    for (LayerTable layer : first.table.layers) {
      for (long rest = layer.view.sharedPlainMask; rest != 0; rest &= rest - 1) {
        write(
            records,
            from,
            end,
            layer,
            layer.layout.fields[Long.numberOfTrailingZeros(rest)],
            since);
      }
    }
    return end;
  }

  private void write(
      List<ActorRecord> records, int from, int to, LayerTable layer, Field field, int since) {
    Layer<Object> replicator = layer.model.layer;
    RowCursor cursor = RowCursor.of(layer, env.context);
    for (int i = from; i < to; i++) {
      ActorRecord record = records.get(i);
      Object actor = record.actor;
      if (actor != null && layer.stamp(record.row, field) > since) {
        try {
          replicator.write(cursor.at(record.row), field.index, actor);
        } catch (Throwable thrown) {
          PropertyWriter.blame(record, field, thrown);
        }
      }
    }
  }

  /** The game's setters are to run in the order of their properties. */
  private static boolean mayReorder(ClassModel model) {
    boolean isAllPlain = true;
    for (LayerView view : model.views) {
      isAllPlain &= view.isAllPlain();
    }
    return isAllPlain || model.isScannable;
  }

  private static boolean isAlike(ActorRecord record, ActorRecord first) {
    return record.table == first.table
        && record.source() == first.source()
        && isPlainArrival(record);
  }

  @SuppressWarnings("ReferenceEquality") // The same schema gives the very same views.
  private static boolean isPlainArrival(ActorRecord record) {
    Replica replica = record.replica;
    return record.stage == ActorRecord.Stage.NEW
        && replica != null
        && replica.views == record.model().views
        && replica.appliedStamp == 0
        && !(record.isDelegated || replica.isAhead || replica.isHidden)
        && !(replica.ownerChanged || replica.rewrites || replica.rewritesReferences)
        && replica.retried == null;
  }
}

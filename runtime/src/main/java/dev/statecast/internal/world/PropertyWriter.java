package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes a replica's changed values into its object, and remembers which owe an onChange call. */
final class PropertyWriter {
  private record Postponed(
      Entry entry, ClassModel layer, Field field, Rows source, boolean rebuilds) {}

  private final List<Postponed> postponed = new ArrayList<>();
  private final Engine engine;
  private final PreviousValues previous;

  PropertyWriter(Engine engine) {
    this.engine = engine;
    previous = new PreviousValues(engine.schema, engine.limits, engine.failures);
  }

  /** Returns whether anything was written. */
  boolean write(Entry entry, Replica replica) {
    boolean wrote = false;
    boolean referencesChanged = false;
    engine.context.rebuilds =
        replica.ownerChanged || replica.rewrites || replica.rewritesReferences;
    boolean whole = entry.stage == Entry.Stage.NEW || engine.context.rebuilds;
    for (LayerView view : replica.views) {
      LayerTable table = entry.layer(view.layer);
      int row = entry.row;
      if (!whole
          && table.latestStamp(row) <= replica.appliedStamp
          && view.frozenFields.length == 0) {
        continue;
      } else if (!whole && view.isPlain) {
        wrote |= writeChanged(entry, view, table, replica.appliedStamp);
        continue;
      }
      for (Field field : view.sentFields) {
        Condition condition = view.condition(field);
        Rows source = LayerView.isFrozen(condition, replica.owned) ? table.initial() : table;
        boolean changed = source.stamp(row, field) > replica.appliedStamp;
        changed |=
            replica.rewritesReferences && source == table && view.layer.holdsReference(field);
        if ((changed || whole)
            && isWritten(entry, replica, condition, source.stamp(row, field), changed)) {
          if (condition == Condition.SKIP_OWNER && replica.predicts()) {
            write(entry, view.layer, field, zeros(table));
          } else if (view.layer.hashesReference(field)) {
            postponed.add(new Postponed(entry, view.layer, field, source, engine.context.rebuilds));
          } else {
            write(entry, view.layer, field, Cursor.of(source, engine.context).at(row));
          }
          wrote = true;
        }
        referencesChanged |= changed && view.layer.holdsReference(field);
      }
    }
    engine.context.rebuilds = false;
    if (referencesChanged || entry.model().freezes || replica.ownerChanged) {
      engine.targets.track(entry);
    }
    return wrote;
  }

  /** Fills the sets and maps of actors, now that the fields by which those compare are written. */
  void writePostponed() {
    for (int i = 0; i < postponed.size(); i++) {
      Postponed next = postponed.get(i);
      engine.context.rebuilds = next.rebuilds;
      Fields from = Cursor.of(next.source, engine.context).at(next.entry.row);
      write(next.entry, next.layer, next.field, from);
    }
    engine.context.rebuilds = false;
    postponed.clear();
  }

  void runOnChange() {
    previous.runOnChange();
  }

  static void blame(Entry entry, Field field, Throwable thrown) {
    Objects.requireNonNull(entry.source())
        .blame("cannot write " + field.path + " of " + entry, thrown);
  }

  /** The usual frame of the usual layer, in which only the stamps decide. */
  private boolean writeChanged(Entry entry, LayerView view, LayerTable table, int appliedStamp) {
    boolean wrote = false;
    Cursor from = Cursor.of(table, engine.context);
    for (Field field : view.sentFields) {
      if (table.stamp(entry.row, field) > appliedStamp) {
        write(entry, view.layer, field, from.at(entry.row));
        wrote = true;
      }
    }
    return wrote;
  }

  private boolean isWritten(
      Entry entry, Replica replica, Condition condition, int stamp, boolean changed) {
    boolean isNew = entry.stage == Entry.Stage.NEW;
    // A pooled object must not keep anything from its last life.
    boolean pooled = isNew && engine.factories.has(entry.model());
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

  private void write(Entry entry, ClassModel layer, Field field, Fields from) {
    Object actor = entry.actor;
    if (actor == null) {
      return;
    }
    try {
      if (layer.hasOnChange(field)) {
        previous.writeAndCompare(entry, layer, field, from);
      } else {
        layer.layer.write(from, field.index, actor);
      }
    } catch (Throwable thrown) {
      blame(entry, field, thrown);
    }
  }

  private Fields zeros(LayerTable table) {
    return new Cursor(new Rows(table.layout, 1), engine.context);
  }
}

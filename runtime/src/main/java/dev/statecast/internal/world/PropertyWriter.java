package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a replica's changed values into its object, and remembers which owe an onChange call. */
final class PropertyWriter {
  /** Those of the current frame, and after them some for reuse. */
  private final List<Postponed> postponed = new ArrayList<>();

  private int postponedCount;
  private final KeyedProperties keyed;
  private final Engine engine;
  private final PreviousValues previous;

  PropertyWriter(Engine engine) {
    this.engine = engine;
    keyed = new KeyedProperties(engine.context);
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
          } else if (view.layer.holdsReference(field) && field.codec instanceof CompositeCodec) {
            postpone(entry, replica, view.layer, field, source);
          } else {
            write(entry, view.layer, field, RowCursor.of(source, engine.context).at(row));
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

  /**
   * Writes the values that hold actors, now that the fields by which those compare are written.
   * Sets and maps come last, since such a field may itself hold an actor.
   */
  void writePostponed() {
    writePostponed(/* hashed= */ false);
    writePostponed(/* hashed= */ true);
    engine.context.rebuilds = false;
    for (; postponedCount > 0; postponedCount--) {
      postponed.get(postponedCount - 1).forget();
    }
    if (postponed.size() > Growth.BURST) {
      postponed.clear();
    }
  }

  /** See {@link KeyedProperties#refill}. */
  void refillMovedKeys(@Nullable Peer sender) {
    keyed.refill(sender);
  }

  void runOnChange() {
    previous.runOnChange();
  }

  static void blame(Entry entry, Field field, Throwable thrown) {
    Peer source = Objects.requireNonNull(entry.source());
    String what = "cannot write " + field.path + " of " + entry;
    if (source.engine.failures.senderOf(entry) == null) {
      source.engine.failures.add(what, thrown);
    } else {
      source.blame(what, thrown);
    }
  }

  /** The usual frame of the usual layer, in which only the stamps decide. */
  private boolean writeChanged(Entry entry, LayerView view, LayerTable table, int appliedStamp) {
    boolean wrote = false;
    RowCursor from = RowCursor.of(table, engine.context);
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

  private void postpone(Entry entry, Replica replica, ClassModel layer, Field field, Rows source) {
    if (postponedCount == postponed.size()) {
      postponed.add(new Postponed());
    }
    Postponed next = postponed.get(postponedCount++);
    next.entry = entry;
    next.replica = replica;
    next.layer = layer;
    next.field = field;
    next.source = source;
    next.rebuilds = engine.context.rebuilds;
  }

  private void writePostponed(boolean hashed) {
    for (int i = 0; i < postponedCount; i++) {
      Postponed next = postponed.get(i);
      if (next.layer.hashesReference(next.field) == hashed) {
        write(next);
      }
    }
  }

  private void write(Postponed next) {
    Entry entry = next.entry;
    try {
      engine.context.rebuilds = next.rebuilds || keyed.haveMoved(entry, next.field);
      RowCursor from = RowCursor.of(next.source, engine.context).at(entry.row);
      if (write(entry, next.layer, next.field, from)) {
        keyed.record(entry, next.replica, next.layer, next.field, next.source);
      }
    } catch (Throwable thrown) {
      blame(entry, next.field, thrown);
    }
  }

  /** Returns whether it has been written. */
  private boolean write(Entry entry, ClassModel layer, Field field, RowCursor from) {
    Object actor = entry.actor;
    if (actor == null) {
      return false;
    }
    engine.context.limitCollisions(Objects.requireNonNull(entry.source()).isTrusted());
    try {
      if (layer.hasOnChange(field)) {
        engine.context.steps += previous.writeAndCompare(entry, layer, field, from);
      } else {
        from.writeTo(actor, layer.layer, field.index);
      }
      return true;
    } catch (Throwable thrown) {
      blame(entry, field, thrown);
      return false;
    }
  }

  private RowCursor zeros(LayerTable table) {
    return new RowCursor(new Rows(table.layout, 1), engine.context);
  }

  /**
   * A property that waits for the frame's others. It is reused, so that a frame makes no garbage.
   */
  @SuppressWarnings("NullAway") // It is filled as it is taken.
  private static final class Postponed {
    Entry entry;
    Replica replica;
    ClassModel layer;
    Field field;
    Rows source;
    boolean rebuilds;

    /** A spare must not keep an actor or a connection in memory. */
    void forget() {
      entry = null;
      replica = null;
    }
  }
}

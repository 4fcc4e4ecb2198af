package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the own actors that refer to a replica which is going out of sight, for {@link
 * AbsentReferences}. It reads their Java fields, since the rows lack what the game has set since
 * the last diff, and all that is server-only.
 */
final class LeavingTargets implements Handles {
  private record Property(Entry holder, ClassModel layer, Field field) {}

  private final Engine engine;
  private final Context context;
  private final @Nullable Rows[] scratch;
  private final Set<Object> leaving = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Property> found = new ArrayList<>();
  private boolean refersToOne;

  LeavingTargets(Engine engine) {
    this.engine = engine;
    context = new Context(this, engine.limits);
    scratch = new Rows[engine.schema.classes.size()];
  }

  /** Whether an own actor's references outlast the sight of their targets. */
  boolean keepsReferences(Entry holder) {
    return holder.lender() != null || (engine.cluster != null && holder.isAtHome());
  }

  /** Call it while the replicas are still in the world. */
  void keepReferencesTo(List<Entry> replicas) {
    if (replicas.isEmpty() || (engine.cluster == null && !engine.loans.hasBorrowed())) {
      return;
    }
    for (Entry replica : replicas) {
      if (replica.actor != null && replica.isOutOfSight()) {
        leaving.add(replica.actor);
      }
    }
    if (leaving.isEmpty()) {
      return;
    }
    engine.actors.tables.forEach(this::scan);
    for (Entry replica : replicas) {
      Target target = engine.targets.find(replica.netId);
      if (target != null && target.holders != null) {
        target.holders.forEach(this::scan);
      }
    }
    leaving.clear();
    found.forEach(each -> engine.absentReferences.keepLeaving(each.holder, each.layer, each.field));
    found.clear();
    engine.absentReferences.settle();
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    refersToOne |= leaving.contains(actor);
    return null;
  }

  /** The targets know their dormant holders, but for those in server-only properties. */
  private void scan(ClassTable table) {
    if (table.model.holdsReferences) {
      int end = holdsServerOnlyReferences(table.model) ? table.size() : table.awake();
      for (int row = 0; row < end; row++) {
        scan(table.entry(row));
      }
    }
  }

  private void scan(Entry holder) {
    if (holder.actor == null || !keepsReferences(holder)) {
      return;
    }
    for (LayerView view : holder.model().views) {
      for (Field field : view.layer.referenceFields) {
        if (AbsentReferences.isWrittenHere(holder, view.layer, field)
            && refersToOne(holder, view.layer, field)) {
          found.add(new Property(holder, view.layer, field));
        }
      }
    }
  }

  private boolean refersToOne(Entry holder, ClassModel layer, Field field) {
    Rows rows = scratch[layer.index];
    if (rows == null) {
      rows = new Rows(layer.layout, 1);
      scratch[layer.index] = rows;
    }
    refersToOne = false;
    engine.diffing = true;
    try {
      layer.layer.read(holder.actor(), field.index, RowCursor.of(rows, context));
    } catch (Throwable thrown) {
      // The diff reads the same property, and reports it.
      Failures.rethrowIfFatal(thrown);
    } finally {
      engine.diffing = false;
    }
    return refersToOne;
  }

  private static boolean holdsServerOnlyReferences(ClassModel model) {
    return Arrays.stream(model.views)
        .anyMatch(
            view ->
                Arrays.stream(view.layer.referenceFields)
                    .anyMatch(field -> view.condition(field) == Condition.SERVER_ONLY));
  }
}

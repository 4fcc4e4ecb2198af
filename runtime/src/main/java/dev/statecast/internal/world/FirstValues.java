package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * The values that {@code INITIAL_ONLY} and {@code INITIAL_OR_OWNER} properties had at their first
 * send. Peers keep those, so whatever such a property has held since is secret.
 */
public final class FirstValues {
  private final Engine engine;
  private final Object actor;
  private final Rows[] byDepth;

  /** Copies them out of an actor that is about to get another NetId. */
  FirstValues(Engine engine, Entry entry) {
    this.engine = engine;
    actor = entry.actor();
    byDepth = new Rows[entry.model().views.length];
    // The targets may get other NetIds too.
    Handles byObject = target -> new Handle(NetId.NONE, target);
    Context context = new Context(byObject, engine.limits);
    for (LayerView view : entry.model().views) {
      byDepth[view.layer.depth] = new Rows(view.layer.layout, 1);
      for (Field field : view.frozenFields) {
        if (has(entry, view.layer, field)) {
          read(entry, view.layer, field, byDepth[view.layer.depth], context);
        }
      }
    }
  }

  /** Whether a property of an own or lent actor has one. */
  public static boolean has(Entry entry, ClassModel layer, Field field) {
    return (entry.replica == null || entry.lent)
        && LayerView.isFrozen(entry.model().views[layer.depth].condition(field), false)
        && (entry.stage != Entry.Stage.NEW
            || entry.layer(layer).initial().stamp(entry.row, field) != 0);
  }

  /** Copies one into the first row of {@code into}. */
  public static void read(Entry entry, ClassModel layer, Field field, Rows into, Context ofCopy) {
    AbsentMerge.copy(cell(entry, layer, field), new AbsentMerge.Cell(into, 0, field), ofCopy);
  }

  /** Sets one from the first row of {@code from}. The first send leaves it as it is. */
  public static void write(Engine engine, Entry entry, ClassModel layer, Field field, Rows from) {
    AbsentMerge.copy(
        new AbsentMerge.Cell(from, 0, field), cell(entry, layer, field), engine.context);
    entry.ties().hasGivenFirstValues = true;
    engine.actors.changed(entry);
    engine.targets.track(entry);
  }

  /** The actors that one refers to. */
  static Set<Object> targets(Entry entry, ClassModel layer, Field field, Context context) {
    Set<Object> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    entry
        .layer(layer)
        .initial()
        .forEachReference(entry.row, field, handle -> targets.add(handle.actor), context);
    return targets;
  }

  /** Gives the copies back to the actor, if it is in the world. */
  void restore() {
    Entry entry = engine.actors.entryOf(actor);
    for (int depth = 0; entry != null && depth < byDepth.length; depth++) {
      LayerView view = entry.model().views[depth];
      for (Field field : view.frozenFields) {
        if (byDepth[depth].stamp(0, field) != 0) {
          write(engine, entry, view.layer, field, byDepth[depth]);
        }
      }
    }
  }

  private static AbsentMerge.Cell cell(Entry entry, ClassModel layer, Field field) {
    return new AbsentMerge.Cell(entry.layer(layer).initial(), entry.row, field);
  }
}

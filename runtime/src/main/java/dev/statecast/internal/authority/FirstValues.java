package dev.statecast.internal.authority;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The values that {@code INITIAL_ONLY} and {@code INITIAL_OR_OWNER} properties had at their first
 * send. Peers keep those, so whatever such a property has held since is secret.
 */
public final class FirstValues {
  private final Environment env;
  private final Actors actors;
  private final ReferenceTracker targets;

  public FirstValues(Environment env, Actors actors, ReferenceTracker targets) {
    this.env = env;
    this.actors = actors;
    this.targets = targets;
  }

  /**
   * Copies them out of an actor that is about to get another NetId.
   *
   * @return gives them back to the actor, if it is in the world by then
   */
  public Runnable copy(ActorRecord old) {
    Object actor = old.actor();
    // The targets may get other NetIds too.
    Handles byObject = target -> new Handle(NetId.NONE, target);
    Context context = new Context(byObject, env.limits);
    List<Consumer<ActorRecord>> writes = new ArrayList<>();
    for (LayerView view : old.model().views) {
      Rows values = new Rows(view.layer.layout, 1);
      for (Field field : view.frozenFields) {
        if (has(old, view.layer, field)) {
          read(old, view.layer, field, values, context);
        }
        if (values.stamp(0, field) != 0) {
          writes.add(record -> write(record, view.layer, field, values));
        }
      }
    }
    return () -> {
      ActorRecord record = actors.recordOf(actor);
      if (record != null) {
        writes.forEach(write -> write.accept(record));
      }
    };
  }

  /** Whether a property of an own or lent actor has one. */
  public static boolean has(ActorRecord record, ClassModel layer, Field field) {
    return (record.replica == null || record.isDelegated)
        && LayerView.isFrozen(record.model().views[layer.depth].condition(field), false)
        && (record.stage != ActorRecord.Stage.NEW
            || record.layer(layer).initial().stamp(record.row, field) != 0);
  }

  /** Copies one into the first row of {@code into}. */
  public static void read(
      ActorRecord record, ClassModel layer, Field field, Rows into, Context ofCopy) {
    AbsentMerge.copy(cell(record, layer, field), new AbsentMerge.Cell(into, 0, field), ofCopy);
  }

  /** Sets one from the first row of {@code from}. The first send leaves it as it is. */
  public void write(ActorRecord record, ClassModel layer, Field field, Rows from) {
    AbsentMerge.copy(new AbsentMerge.Cell(from, 0, field), cell(record, layer, field), env.context);
    record.relations().hasGivenFirstValues = true;
    actors.changed(record);
    targets.track(record);
  }

  /** The actors that one refers to. */
  static Set<Object> targets(ActorRecord record, ClassModel layer, Field field, Context context) {
    Set<Object> targets = Collections.newSetFromMap(new IdentityHashMap<>());
    record
        .layer(layer)
        .initial()
        .forEachReference(record.row, field, handle -> targets.add(handle.actor), context);
    return targets;
  }

  private static AbsentMerge.Cell cell(ActorRecord record, ClassModel layer, Field field) {
    return new AbsentMerge.Cell(record.layer(layer).initial(), record.row, field);
  }
}

package dev.statecast.prediction.internal.history;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One actor's properties after each of its latest steps, as rows in a ring. */
public final class ActorHistory {
  private final Environment env;
  private final ClassModel model;
  private final Object actor;
  private final LayerHistory[] layers;
  private final int mask;

  /** What each row is copied from. Generated code needs an array of its own class. */
  private final Object[] sources;

  /** The row after the ring, for the actor as it is. */
  private final int present;

  /** It keeps {@code steps} steps, which is a power of two. */
  public ActorHistory(Histories histories, ClassModel model, Object actor, int steps) {
    env = histories.env;
    this.model = model;
    this.actor = actor;
    mask = steps - 1;
    present = steps;
    sources = (Object[]) Array.newInstance(model.objectType, steps + 1);
    Arrays.fill(sources, actor);
    layers = new LayerHistory[model.views.length];
    Arrays.setAll(layers, i -> new LayerHistory(histories, model.views[i].layer, sources));
  }

  /** Keeps the actor as it is now, as its state after a step. */
  public void record(long step) {
    copy(row(step));
  }

  /** Puts the actor back as it was after a step. Only the properties that differ are written. */
  public void restore(long step) {
    restoreRow(row(step));
  }

  /** Gives the actor the properties of another object of its class, as its state after a step. */
  public void assign(Object other, long step) {
    sources[row(step)] = other;
    record(step);
    sources[row(step)] = actor;
    restore(step);
  }

  /** Writes each reference as it is, so that the aliases take effect. */
  public void rewriteReferences() {
    copy(present);
    try {
      for (LayerHistory each : layers) {
        for (Field field : each.layer.referenceFields) {
          each.write(actor, present, field);
        }
      }
    } catch (Throwable thrown) {
      env.failures.add("cannot roll back a " + model.name, thrown);
    }
  }

  /** The first property in which the actor differs from its state after a step, or null. */
  public @Nullable Field firstDifference(long step) {
    copy(present);
    for (LayerHistory each : layers) {
      for (Field field : each.layer.layout.fields) {
        if (!each.sameValue(row(step), field, each, present)) {
          return field;
        }
      }
    }
    return null;
  }

  /** The value that {@link #firstDifference} has just found in the actor. */
  public Cell present(Field field) {
    return new Cell(rowsWith(field), present, field);
  }

  public Cell after(long step, Field field) {
    return new Cell(rowsWith(field), row(step), field);
  }

  public Rows rows(ClassModel layer) {
    return layers[layer.depth];
  }

  public int row(long step) {
    return (int) step & mask;
  }

  private Rows rowsWith(Field field) {
    return Arrays.stream(layers)
        .filter(rows -> rows.layout.byNumber(field.number) == field)
        .findAny()
        .orElseThrow(IllegalArgumentException::new);
  }

  private void restoreRow(int row) {
    copy(present);
    try {
      for (LayerHistory each : layers) {
        each.restore(actor, row, present);
      }
    } catch (Throwable thrown) {
      env.failures.add("cannot roll back a " + model.name, thrown);
    }
  }

  private void copy(int row) {
    try {
      for (LayerHistory each : layers) {
        each.record(row);
      }
    } catch (Throwable thrown) {
      env.failures.add("cannot record a " + model.name + " for rolling back", thrown);
    }
  }
}

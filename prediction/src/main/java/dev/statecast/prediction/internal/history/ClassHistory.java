package dev.statecast.prediction.internal.history;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.Context;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The histories of one class's actors: a ring of steps, each with a row for each actor. */
final class ClassHistory {
  final Environment env;
  final ClassModel model;

  /** By layer, for the actors as they are. */
  final ExactRows[] present;

  private final Context context;

  /** By step, and then by layer. */
  private final ExactRows[][] ring;

  /** Those of the ring and of the present. */
  private final List<ExactRows> allRows = new ArrayList<>();

  private final List<ActorHistory> members = new ArrayList<>();
  private Object[] actors;

  ClassHistory(Environment env, Context context, ClassModel model, int steps) {
    this.env = env;
    this.context = context;
    this.model = model;
    actors = (Object[]) Array.newInstance(model.objectType, 0);
    ring = new ExactRows[steps][];
    Arrays.setAll(ring, i -> newLayers());
    present = newLayers();
  }

  int steps() {
    return ring.length;
  }

  ExactRows[] after(long step) {
    return ring[(int) step & (ring.length - 1)];
  }

  ActorHistory add(Object actor) {
    int row = members.size();
    if (row == actors.length) {
      actors = Arrays.copyOf(actors, Growth.after(row, row + 1));
      allRows.forEach(rows -> rows.setActors(actors));
    }
    actors[row] = actor;
    for (ExactRows rows : allRows) {
      rows.resize(row + 1);
      // The diff stores plain values without a stamp, and one without would count as absent.
      rows.stampAll(row, context.stamp);
    }
    members.add(new ActorHistory(this, row));
    return members.get(row);
  }

  /** The last row takes its place, so that the diff meets no gap. */
  void remove(int row) {
    int last = members.size() - 1;
    for (ExactRows rows : allRows) {
      rows.swap(row, last);
      rows.resize(last);
    }
    actors[row] = actors[last];
    Arrays.fill(actors, last, last + 1, null);
    members.get(last).row = row;
    members.set(row, members.get(last));
    members.remove(last);
  }

  void record(long step) {
    copy(after(step), 0, members.size());
  }

  void copy(ExactRows[] layers, int firstRow, int endRow) {
    for (ExactRows rows : layers) {
      try {
        rows.copy(firstRow, endRow);
      } catch (Throwable thrown) {
        env.failures.add("cannot record a " + model.name + " for rolling back", thrown);
      }
    }
  }

  private ExactRows[] newLayers() {
    ExactRows[] layers = new ExactRows[model.views.length];
    Arrays.setAll(
        layers, i -> new ExactRows(model.views[i].layer, context, /* wordsOnly= */ false));
    allRows.addAll(Arrays.asList(layers));
    return layers;
  }
}

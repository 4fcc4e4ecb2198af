package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Growth;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of one class. Undoing is exact, so their rows are the same on every peer. */
final class MemberTable {
  final ClassModel model;
  final LayerCopy[] layers;
  final List<Member> rows = new ArrayList<>();

  private @Nullable Object[] actors;
  private int[] ids = {};

  MemberTable(ClassModel model, Members members) {
    this.model = model;
    actors = (Object[]) Array.newInstance(model.objectType, 0);
    layers = new LayerCopy[model.views.length];
    Arrays.setAll(layers, depth -> new LayerCopy(model.views[depth].layer, this, members));
  }

  int id(int row) {
    return ids[row];
  }

  /** The member that is in that row, if any, goes to the end. This undoes {@link #remove}. */
  @SuppressWarnings("NullAway") // The diff reads only the rows that are in use.
  void insert(Member member, int row) {
    int last = rows.size();
    if (last == actors.length) {
      actors = Arrays.copyOf(actors, Growth.after(last, last + 1));
      ids = Arrays.copyOf(ids, actors.length);
    }
    rows.add(member);
    put(member, last);
    for (LayerCopy layer : layers) {
      layer.setActors(actors);
      layer.addRow();
    }
    swap(row, last);
  }

  /** The last row takes its place, so that the diff meets no gap. */
  void remove(Member member) {
    int last = rows.size() - 1;
    swap(member.row, last);
    rows.remove(last);
    actors[last] = null;
    for (LayerCopy layer : layers) {
      layer.removeLastRow();
    }
  }

  void put(Member member, int row) {
    rows.set(row, member);
    actors[row] = member.actor;
    ids[row] = member.id();
    member.row = row;
  }

  private void swap(int a, int b) {
    if (a != b) {
      for (LayerCopy layer : layers) {
        layer.swap(a, b);
      }
      Member ofA = rows.get(a);
      put(rows.get(b), a);
      put(ofA, b);
    }
  }
}

package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Growth;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of one class. Undoing is exact, so their rows are the same on every peer. */
final class MemberTable {
  private static final int MAX_REPAIRS = 4;

  final ClassModel model;
  final LayerCopy[] layers;
  final List<Member> rows = new ArrayList<>();

  private @Nullable Object[] actors;
  private int[] ids = {};

  /** The rows that have been written, in a class whose writes may run the game's code. */
  private final BitSet written = new BitSet();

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

  void noteWritten(int row) {
    if (!model.isScannable) {
      written.set(row);
    }
  }

  /** A setter may clamp its value by a property that was written after it, or change another. */
  void repairWritten() {
    for (int row = written.nextSetBit(0); row >= 0; row = written.nextSetBit(row + 1)) {
      boolean hasRepaired = true;
      for (int round = 0; hasRepaired && round < MAX_REPAIRS; round++) {
        hasRepaired = false;
        for (LayerCopy layer : layers) {
          hasRepaired |= layer.stale.repair(row);
        }
      }
    }
    written.clear();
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

package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The latest snapshots of one class, oldest first. */
final class TableHistory {
  final ClassTable table;

  /** For each layer, the public properties that have leaves inside. */
  final Field[][] composites;

  final int compositesPerRow;
  private final List<TableSnapshot> snapshots = new ArrayList<>();

  TableHistory(ClassTable table) {
    this.table = table;
    composites = new Field[table.layers.length][];
    Arrays.setAll(
        composites,
        depth ->
            Arrays.stream(table.model.views[depth].publicFields)
                .filter(Leaves::areInside)
                .toArray(Field[]::new));
    compositesPerRow = Arrays.stream(composites).mapToInt(fields -> fields.length).sum();
  }

  /** Adds a snapshot, in place of those that no time from {@code oldestNanos} on needs. */
  void record(long nowNanos, long oldestNanos) {
    TableSnapshot newest = snapshots.isEmpty() ? null : snapshots.get(snapshots.size() - 1);
    TableSnapshot.Members members =
        newest != null && newest.members.areThoseOf(table)
            ? newest.members
            : new TableSnapshot.Members(table);
    TableSnapshot next = null;
    while (snapshots.size() > 1 && snapshots.get(1).nanos <= oldestNanos) {
      next = snapshots.remove(0);
    }
    next = next != null ? next : new TableSnapshot(members, composites.length);
    next.members = members;
    next.nanos = nowNanos;
    next.take(table, composites, compositesPerRow > 0);
    snapshots.add(next);
  }

  int size() {
    return snapshots.size();
  }

  TableSnapshot get(int index) {
    return snapshots.get(index);
  }

  /** The last snapshot at or before a time, or else the first. */
  int indexAt(long nanos) {
    int index = snapshots.size() - 1;
    while (index > 0 && snapshots.get(index).nanos > nanos) {
      index--;
    }
    return index;
  }
}

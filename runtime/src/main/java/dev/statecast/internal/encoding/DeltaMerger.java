package dev.statecast.internal.encoding;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Growth;
import java.util.Arrays;
import java.util.List;

/**
 * Joins the columns that a frame's channels have for each number. With many small channels each has
 * only an actor or two, and a column is applied much faster when it is long. A joined column is in
 * no order, and has an actor once for each channel that it has come through.
 */
final class DeltaMerger {
  private static final int NONE = Deltas.NONE;

  private final Deltas merged = new Deltas();

  /** By class, where its numbers start in {@link #heads}. */
  private final int[] firstNumbers;

  /** The first column of each number, and for each column the next of the same number. */
  private final int[] heads;

  private int[] nexts = new int[0];

  DeltaMerger(List<ClassModel> classes) {
    firstNumbers = new int[classes.size()];
    int count = 0;
    for (int index = 0; index < firstNumbers.length; index++) {
      firstNumbers[index] = count;
      count += classes.get(index).numbers.length;
    }
    heads = new int[count];
    Arrays.fill(heads, NONE);
  }

  /** The result is good until the next call. */
  Deltas merge(Deltas deltas) {
    nexts = Growth.withRoom(nexts, deltas.columnCount());
    for (int column = deltas.columnCount() - 1; column >= 0; column--) {
      nexts[column] = heads[numberOf(deltas, column)];
      heads[numberOf(deltas, column)] = column;
    }
    merged.clear();
    for (int column = 0; column < deltas.columnCount(); column++) {
      if (heads[numberOf(deltas, column)] == column) {
        heads[numberOf(deltas, column)] = NONE;
        join(deltas, column);
      }
    }
    return merged;
  }

  private void join(Deltas deltas, int first) {
    int count = 0;
    for (int column = first; column != NONE; column = nexts[column]) {
      int more = deltas.count(column);
      merged.reserveNetIds(count + more);
      merged.reserveAmounts(count + more);
      System.arraycopy(
          deltas.netIds, deltas.actors(column), merged.netIds, merged.netIdCount + count, more);
      System.arraycopy(
          deltas.amounts, deltas.amounts(column), merged.amounts, merged.amountCount + count, more);
      count += more;
    }
    int before = merged.columnCount() - 1;
    int actors =
        before >= 0 && hasNextActors(before, count) ? merged.actors(before) : merged.netIdCount;
    merged.add(
        /* channel= */ 0, deltas.classIndex(first), deltas.number(first), actors, count, NONE);
  }

  /** Whether a merged column has the very NetIds that have been put after the last. */
  private boolean hasNextActors(int column, int count) {
    boolean isSame = merged.count(column) == count;
    for (int i = 0, start = merged.actors(column); isSame && i < count; i++) {
      isSame = merged.netIds[start + i] == merged.netIds[merged.netIdCount + i];
    }
    return isSame;
  }

  private int numberOf(Deltas deltas, int column) {
    return firstNumbers[deltas.classIndex(column)] + deltas.number(column);
  }
}

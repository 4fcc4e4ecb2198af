package dev.statecast.internal.state;

import java.util.Arrays;

/**
 * The rows of one layer in one batch that a diff has found changed, with a bit for each property.
 */
public final class ChangedRows {
  /**
   * Layers take turns at diffing this many rows, so that an actor is still in the cache when its
   * next layer is diffed, and a changed row when it is encoded. Other sizes were no faster.
   */
  public static final int BATCH = 1024;

  private static final int ROOM = 64;

  /** Room that a burst has left, such as the first diff's, is given up after so many diffs. */
  private static final int DIFFS_PER_TRIM = 50;

  public int[] rows = new int[0];
  public long[] masks = new long[0];
  public int count;

  /** The highest count, and the number of diffs, since the last trim. */
  private int peak;

  private int diffs;

  public void add(int row, long mask) {
    if (count == rows.length) {
      resize(count + ROOM);
    }
    rows[count] = row;
    masks[count++] = mask;
  }

  /** Takes out the rows whose masks are empty. */
  public void dropUnchanged() {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      masks[kept] = masks[i];
      kept += masks[i] == 0 ? 0 : 1;
    }
    count = kept;
  }

  /** The properties that have changed in any row. */
  long anyMask() {
    long any = 0;
    for (int i = 0; i < count; i++) {
      any |= masks[i];
    }
    return any;
  }

  /** For a list that is one of many, and so should not keep room that it no longer needs. */
  public void clearAndTrim() {
    peak = Math.max(peak, count);
    count = 0;
    if (++diffs == DIFFS_PER_TRIM) {
      if (rows.length > 2 * peak + 2 * ROOM) {
        resize(peak + ROOM);
      }
      peak = 0;
      diffs = 0;
    }
  }

  private void resize(int capacity) {
    rows = Arrays.copyOf(rows, capacity);
    masks = Arrays.copyOf(masks, capacity);
  }
}

package dev.statecast.internal.state;

/** The rows of one batch that a diff has found changed, with a bit for each property. */
public final class ChangedRows {
  /**
   * Layers take turns at diffing this many rows, so that an actor is still in the cache when its
   * next layer is diffed, and a changed row when it is encoded. Other sizes were no faster.
   */
  public static final int BATCH = 256;

  public final int[] rows = new int[BATCH];
  public final long[] masks = new long[BATCH];

  /** Of each mask, the properties for which no deltas stand. */
  public final long[] whole = new long[BATCH];

  public int count;

  void add(int row, long mask) {
    rows[count] = row;
    masks[count++] = mask;
  }

  public void set(int[] fromRows, long[] fromMasks, int start, int end) {
    count = end - start;
    System.arraycopy(fromRows, start, rows, 0, count);
    System.arraycopy(fromMasks, start, masks, 0, count);
  }
}

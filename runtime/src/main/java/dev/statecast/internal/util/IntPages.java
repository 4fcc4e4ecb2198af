package dev.statecast.internal.util;

import java.util.Arrays;

/**
 * A map from ints that mostly come in runs, as NetIds do, to non-negative ints. Neighbours share a
 * page, and all pages share one array, so a lookup follows no reference.
 */
public final class IntPages {
  /** The value of a key that is not there. */
  public static final int NONE = -1;

  private static final int PAGE_BITS = 7;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  /** From a key's high bits to where its page starts. */
  private final IntTable starts = new IntTable();

  private final IntList freeStarts = new IntList();
  private int[] values = new int[0];

  /** How many keys each page has. */
  private int[] sizes = new int[0];

  private int used;
  private int edits;

  /** The page of the last put, which the next is likely to share, and where it starts. */
  private int lastPage = NONE;

  private int lastStart;

  /** Changes with every put and remove. */
  public int edits() {
    return edits;
  }

  public int get(int key) {
    int start = startOf(key);
    return start == NONE ? NONE : values[start + placeOf(key)];
  }

  /** Looks many keys up, and returns whether all are there. */
  public boolean getAll(int[] keys, int count, int[] into) {
    int all = 0;
    for (int i = 0; i < count; ) {
      int page = keys[i] >>> PAGE_BITS;
      int start = startOf(keys[i]);
      for (; i < count && keys[i] >>> PAGE_BITS == page; i++) {
        into[i] = start == NONE ? NONE : values[start + placeOf(keys[i])];
        all |= into[i];
      }
    }
    return all >= 0;
  }

  public void put(int key, int value) {
    int start = key >>> PAGE_BITS == lastPage ? lastStart : startOf(key);
    if (start == NONE) {
      start = freeStarts.size() > 0 ? freeStarts.removeLast() : addPage();
      starts.add(key >>> PAGE_BITS, start);
    }
    lastPage = key >>> PAGE_BITS;
    lastStart = start;
    sizes[start >>> PAGE_BITS] += values[start + placeOf(key)] == NONE ? 1 : 0;
    values[start + placeOf(key)] = value;
    edits++;
  }

  public void remove(int key) {
    int start = startOf(key);
    if (start != NONE && values[start + placeOf(key)] != NONE) {
      values[start + placeOf(key)] = NONE;
      edits++;
      if (--sizes[start >>> PAGE_BITS] == 0) {
        starts.remove(key >>> PAGE_BITS, start);
        freeStarts.add(start);
        lastPage = NONE;
      }
    }
  }

  private int startOf(int key) {
    int slot = starts.first(key >>> PAGE_BITS);
    return slot == IntTable.NONE ? NONE : starts.value(slot);
  }

  private int addPage() {
    if (used == values.length) {
      sizes = Arrays.copyOf(sizes, 2 * sizes.length + 1);
      values = Arrays.copyOf(values, sizes.length * PAGE_SIZE);
      Arrays.fill(values, used, values.length, NONE);
    }
    used += PAGE_SIZE;
    return used - PAGE_SIZE;
  }

  private static int placeOf(int key) {
    return key & (PAGE_SIZE - 1);
  }
}

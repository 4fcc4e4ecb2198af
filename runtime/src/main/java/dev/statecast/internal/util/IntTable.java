package dev.statecast.internal.util;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hash table from int keys to non-negative ints, in which a key may stand more than once. Look a
 * key up with {@link #first} and {@link #next}. Removal closes the gap and leaves no tombstone.
 */
public final class IntTable {
  /** The slot of a key that is not there. */
  public static final int NONE = -1;

  // Peers choose keys, so they must not be able to predict collisions.
  private final int seed = ThreadLocalRandom.current().nextInt();

  /** Each cell is a key in the low half and its value plus one in the high half, or 0. */
  private long[] cells = new long[8];

  private int size;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /** The first slot that holds the key, or {@link #NONE}. */
  public int first(int key) {
    return search(key, home(key));
  }

  /** The next slot that holds the same key as this one, or {@link #NONE}. */
  public int next(int slot) {
    return search((int) cells[slot], after(slot));
  }

  public int value(int slot) {
    return (int) (cells[slot] >>> 32) - 1;
  }

  /** A copy of the keys, in no order. */
  public int[] keys() {
    return Arrays.stream(cells).filter(cell -> cell != 0).mapToInt(cell -> (int) cell).toArray();
  }

  /** Makes room for so many more pairs. */
  public void reserve(int count) {
    if (size + count > cells.length - cells.length / 4) {
      long[] old = cells;
      cells = new long[Math.multiplyExact(size + count, 2)];
      for (long cell : old) {
        if (cell != 0) {
          insert(cell);
        }
      }
    }
  }

  /** Brings the cells of some keys into the cache, all at once. */
  public void prefetch(int[] keys, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += cells[home(keys[i])];
    }
    prefetched = sum;
  }

  public void add(int key, int value) {
    reserve(1);
    size++;
    insert((value + 1L) << 32 | (key & 0xFFFF_FFFFL));
  }

  /** Removes the pair, if it is there. */
  public void remove(int key, int value) {
    int gap = first(key);
    while (gap != NONE && value(gap) != value) {
      gap = next(gap);
    }
    if (gap == NONE) {
      return;
    }
    size--;
    for (int slot = after(gap); cells[slot] != 0; slot = after(slot)) {
      if (distance(home((int) cells[slot]), slot) >= distance(gap, slot)) {
        cells[gap] = cells[slot];
        gap = slot;
      }
    }
    cells[gap] = 0;
  }

  private int search(int key, int from) {
    for (int slot = from; cells[slot] != 0; slot = after(slot)) {
      if ((int) cells[slot] == key) {
        return slot;
      }
    }
    return NONE;
  }

  private void insert(long cell) {
    int slot = home((int) cell);
    while (cells[slot] != 0) {
      slot = after(slot);
    }
    cells[slot] = cell;
  }

  private int after(int slot) {
    return slot + 1 == cells.length ? 0 : slot + 1;
  }

  private int distance(int from, int to) {
    return to >= from ? to - from : to - from + cells.length;
  }

  private int home(int key) {
    int hash = (key ^ seed) * 0x9E37_79B9;
    hash = (hash ^ (hash >>> 15)) * 0x85EB_CA6B;
    // Scales the hash to the table, whose length may be any.
    return (int) (((hash & 0xFFFF_FFFFL) * cells.length) >>> 32);
  }
}

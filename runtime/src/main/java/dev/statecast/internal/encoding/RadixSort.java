package dev.statecast.internal.encoding;

import dev.statecast.internal.util.Growth;
import java.util.Arrays;

/** Finds the order of items by a group and a key, in linear time and with no garbage. */
final class RadixSort {
  /** Fewer items are quicker to sort by insertion. */
  private static final int MIN_ITEMS = 24;

  private static final int DIGIT_BITS = 8;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private final int[] starts = new int[DIGITS];
  private int[] order = new int[0];
  private int[] spare = new int[0];
  private int count;

  /**
   * Returns false if the items are in order already. Otherwise, {@link #apply} sorts them.
   *
   * @param keys has the first item's key at {@code from}
   * @param groups has the first item's group at 0
   */
  boolean order(int[] keys, int from, int[] groups, int itemCount) {
    count = itemCount;
    boolean keysRise = rise(keys, from);
    if (keysRise && rise(groups, 0)) {
      return false;
    } else if (order.length < count) {
      order = new int[Growth.after(order.length, count)];
      spare = new int[order.length];
    }
    for (int i = 0; i < count; i++) {
      order[i] = i;
    }
    if (!keysRise) {
      sortBy(keys, from);
    }
    sortBy(groups, 0);
    return true;
  }

  /** Puts the items' values, which start at {@code from}, in the order that was found. */
  void apply(int[] values, int from) {
    for (int i = 0; i < count; i++) {
      spare[i] = values[from + order[i]];
    }
    System.arraycopy(spare, 0, values, from, count);
  }

  private boolean rise(int[] values, int from) {
    for (int i = from + 1; i < from + count; i++) {
      if (values[i] < values[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Keeps the order of equal values. */
  private void sortBy(int[] values, int from) {
    if (count < MIN_ITEMS) {
      insertBy(values, from);
      return;
    }
    int differing = 0;
    for (int i = from; i < from + count; i++) {
      differing |= values[i] ^ values[from];
    }
    for (int shift = 0; shift < Integer.SIZE; shift += DIGIT_BITS) {
      if (((differing >>> shift) & (DIGITS - 1)) != 0) {
        sortByDigit(values, from, shift);
      }
    }
  }

  private void insertBy(int[] values, int from) {
    for (int i = 1; i < count; i++) {
      int item = order[i];
      int at = i;
      for (; at > 0 && values[from + order[at - 1]] > values[from + item]; at--) {
        order[at] = order[at - 1];
      }
      order[at] = item;
    }
  }

  private void sortByDigit(int[] values, int from, int shift) {
    Arrays.fill(starts, 0);
    for (int i = from; i < from + count; i++) {
      starts[digit(values[i], shift)]++;
    }
    for (int digit = 0, next = 0; digit < DIGITS; digit++) {
      next += starts[digit];
      starts[digit] = next - starts[digit];
    }
    for (int i = 0; i < count; i++) {
      spare[starts[digit(values[from + order[i]], shift)]++] = order[i];
    }
    int[] sorted = spare;
    spare = order;
    order = sorted;
  }

  /** With the sign flipped, so that negative values come first. */
  private static int digit(int value, int shift) {
    return ((value ^ Integer.MIN_VALUE) >>> shift) & (DIGITS - 1);
  }
}

package dev.statecast.internal.util;

import java.util.Arrays;

/** A growable list of ints. */
public final class IntList {
  private int[] values = new int[8];
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return values[index];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  /** Makes room for so many more values. */
  public void reserve(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Growth.after(values.length, size + count));
    }
  }

  public int removeLast() {
    return values[--size];
  }

  /** Empties the list, and lets go of an array that one burst has left behind. */
  public void release() {
    size = 0;
    if (values.length > Growth.BURST) {
      values = new int[8];
    }
  }

  /** Keeps the first {@code newSize} values. */
  public void truncate(int newSize) {
    size = newSize;
  }
}

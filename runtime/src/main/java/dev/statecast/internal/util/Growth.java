package dev.statecast.internal.util;

/** How far an array grows when it is full. */
public final class Growth {
  /** A scratch list that has grown past this gives its room back after use. */
  public static final int BURST = 8192;

  /** From here on, what stands unused costs more than copying more often. */
  private static final int LARGE = 1024;

  private Growth() {}

  /** The next capacity, which is at least the needed one. */
  public static int after(int capacity, int needed) {
    return Math.max(needed, capacity + capacity / (capacity < LARGE ? 2 : 8));
  }

  /** The array if it has so many places, else a new one; for scratch space. */
  public static int[] withRoom(int[] array, int count) {
    return array.length < count ? new int[after(array.length, count)] : array;
  }
}

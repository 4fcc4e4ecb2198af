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
}

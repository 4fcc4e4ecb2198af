package dev.statecast.internal.value;

/** Keeps stamps from overflowing in a world that runs for months. */
public final class Stamps {
  private Stamps() {}

  /** Lowers a stamp. One that was set stays set. */
  public static int aged(int stamp, int by) {
    return stamp == 0 ? 0 : Math.max(1, stamp - by);
  }

  public static void age(int[] stamps, int by) {
    for (int i = 0; i < stamps.length; i++) {
      stamps[i] = aged(stamps[i], by);
    }
  }
}

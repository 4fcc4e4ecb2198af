package dev.statecast.prediction.internal;

/** A hash that every JVM and every release computes alike. Recordings hold its results. */
public final class StableHash {
  private StableHash() {}

  /** Adds a value to a hash. */
  public static long of(long hash, long value) {
    long mixed = hash * 0x9E37_79B9_7F4A_7C15L + value + 0x632B_E59B_D9B4_E019L;
    mixed = (mixed ^ mixed >>> 30) * 0xBF58_476D_1CE4_E5B9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
    return mixed ^ mixed >>> 31;
  }
}

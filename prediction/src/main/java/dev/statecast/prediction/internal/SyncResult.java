package dev.statecast.prediction.internal;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What has come of running each step twice. */
public class SyncResult {
  /**
   * The first step that gave another result when it was replayed; null while there has been none.
   */
  public @Nullable String difference;

  public long checkedSteps;

  /** A test runs many ticks in a millisecond, which would hide a step that reads the wall clock. */
  public static void awaitNextMillisecond(long millis) {
    while (System.currentTimeMillis() == millis) {
      LockSupport.parkNanos(100_000);
    }
  }
}

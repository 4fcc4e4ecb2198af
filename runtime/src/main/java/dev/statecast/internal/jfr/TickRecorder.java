package dev.statecast.internal.jfr;

import dev.statecast.WorldCounters;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Tells the flight recorder of ticks, on the platforms that have one. */
public final class TickRecorder {
  private static final boolean EXISTS = exists();

  private TickRecorder() {}

  /** Returns what to run at the end of the tick, or null if nothing is being recorded. */
  public static @Nullable Runnable startTick(int connectionId, WorldCounters counters) {
    // Loading an event class starts the recorder, which a game that does not use it need not pay.
    return EXISTS && FlightRecorder.isInitialized()
        ? TickEvent.start(connectionId, counters)
        : null;
  }

  private static boolean exists() {
    try {
      Class.forName("jdk.jfr.FlightRecorder");
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}

package dev.statecast.internal.jfr;

import dev.statecast.WorldCounters;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** One call of {@code tick()}, {@code receive()} or {@code send()}, for the flight recorder. */
@Name("dev.statecast.Tick")
@Label("Tick")
@Category("Statecast")
@StackTrace(false)
final class TickEvent extends Event {
  @Label("Connection Id")
  int connectionId;

  @Label("Receive")
  @Timespan
  long receive;

  @Label("Diff")
  @Timespan
  long diff;

  @Label("Send")
  @Timespan
  long send;

  @Label("Bytes Received")
  @DataAmount
  long bytesReceived;

  @Label("Bytes Sent")
  @DataAmount
  long bytesSent;

  /** Returns what ends the event. */
  static Runnable start(int connectionId, WorldCounters counters) {
    TickEvent event = new TickEvent();
    if (!event.isEnabled()) {
      return () -> {};
    }
    event.connectionId = connectionId;
    event.add(counters, -1);
    event.begin();
    return () -> {
      event.add(counters, 1);
      event.commit();
    };
  }

  private void add(WorldCounters counters, int sign) {
    receive += sign * counters.receiveNanos();
    diff += sign * counters.diffNanos();
    send += sign * counters.sendNanos();
    bytesReceived += sign * counters.bytesReceived();
    bytesSent += sign * counters.bytesSent();
  }
}

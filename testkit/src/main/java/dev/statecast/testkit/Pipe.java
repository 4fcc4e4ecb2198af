package dev.statecast.testkit;

import dev.statecast.internal.conditions.LinkSimulator;
import dev.statecast.internal.conditions.SimulatedPath;
import dev.statecast.internal.probe.Probe;
import org.jspecify.annotations.Nullable;

/** One direction of a link: what is in flight, and how the link has ended. */
final class Pipe {
  private final SimulatedPath route;
  private @Nullable String endReason;

  /** Whether nothing comes out any more, not even the end. */
  private boolean silent;

  Pipe(LinkSimulator simulator) {
    route = new SimulatedPath(simulator);
  }

  /** Returns false if the pipe has ended. */
  boolean put(byte[] message, boolean isDatagram) {
    if (endReason != null) {
      return false;
    } else if (isDatagram) {
      route.putDatagram(message);
    } else {
      route.put(message);
    }
    return true;
  }

  byte @Nullable [] take(boolean datagram) {
    return silent ? null : datagram ? route.takeDatagram() : route.take();
  }

  /** Whether the reader has yet to learn of something other than a heartbeat. */
  boolean hasNews() {
    return silent || endReason != null || route.holds(message -> !Probe.isHeartbeat(message));
  }

  long waitedNanos() {
    return route.waitedNanos();
  }

  long bytes() {
    return route.streamBytes();
  }

  /** The end comes after the stream's last message. */
  @Nullable String endReason() {
    return silent || !route.isStreamEmpty() ? null : endReason;
  }

  /** Takes no more messages; those in flight still arrive. */
  void end(String reason) {
    endReason = endReason == null ? reason : endReason;
  }

  /** Ends the pipe and loses what is in flight. */
  void drop(String reason) {
    end(reason);
    route.clear();
    silent = false;
  }

  void silence() {
    silent = true;
  }
}

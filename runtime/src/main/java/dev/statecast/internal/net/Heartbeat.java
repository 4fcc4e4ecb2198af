package dev.statecast.internal.net;

import dev.statecast.Limits;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.WireWriter;

/** Pings one peer, and learns from its answers the round-trip time and its clock. */
public final class Heartbeat {
  private static final long LONGEST_INTERVAL_NANOS = 1_000_000_000;
  private static final int SAMPLES = 8;

  private final long timeoutNanos;
  private final long intervalNanos;
  private long nextPingNanos;
  private long silentNanos;
  private long checkedNanos;

  /** The peer's time in the ping that is still to be answered, and our time when that came. */
  private long pingMicros = FrameHeader.ABSENT;

  private long pingedNanos;
  private final long[] rtts = new long[SAMPLES];
  private final long[] offsets = new long[SAMPLES];
  private long samples;
  private double smoothRttNanos;

  /** The peer's clock minus ours. */
  private long offsetNanos;

  Heartbeat(Limits limits, long nowNanos) {
    timeoutNanos = limits.timeout().toNanos();
    intervalNanos = Math.min(LONGEST_INTERVAL_NANOS, timeoutNanos / 4);
    checkedNanos = nowNanos;
  }

  public double rttMillis() {
    return smoothRttNanos / 1e6;
  }

  public long remoteNanos(long nowNanos) {
    return nowNanos + offsetNanos;
  }

  public void heard(long nowNanos) {
    silentNanos = 0;
    checkedNanos = nowNanos;
  }

  long silentNanos() {
    return silentNanos;
  }

  /** One pause of this world's own counts only in part, since it sent no pings meanwhile. */
  public boolean hasTimedOut(long nowNanos) {
    silentNanos += Math.min(nowNanos - checkedNanos, timeoutNanos / 3);
    checkedNanos = nowNanos;
    return silentNanos > timeoutNanos;
  }

  void take(FrameHeader header, long nowNanos) {
    if (header.timeMicros == FrameHeader.ABSENT) {
      return;
    }
    if (header.ping) {
      pingMicros = header.timeMicros;
      pingedNanos = nowNanos;
    }
    long rtt = nowNanos - (header.echoMicros + header.heldMicros) * 1000;
    if (header.echoMicros != FrameHeader.ABSENT && rtt >= 0) {
      addSample(rtt, header.timeMicros * 1000 + rtt / 2 - nowNanos);
    } else if (samples == 0) {
      offsetNanos = header.timeMicros * 1000 - nowNanos;
    }
  }

  boolean isDue(long nowNanos) {
    return nowNanos >= nextPingNanos || pingMicros != FrameHeader.ABSENT;
  }

  /** Adds the ping, the answer or both. */
  void write(WireWriter out, long nowNanos) {
    if (nowNanos >= nextPingNanos) {
      nextPingNanos = nowNanos + intervalNanos;
      out.varintField(FrameField.PING, 1);
    }
    if (pingMicros != FrameHeader.ABSENT) {
      out.varint64Field(FrameField.ECHO, pingMicros);
      out.varint64Field(FrameField.HELD, (nowNanos - pingedNanos) / 1000);
      pingMicros = FrameHeader.ABSENT;
    }
  }

  /** The clock comes from the quickest recent round trip, whose two ways differ least. */
  private void addSample(long rtt, long offset) {
    smoothRttNanos = samples == 0 ? (double) rtt : smoothRttNanos + (rtt - smoothRttNanos) / 4;
    int newest = (int) (samples++ % SAMPLES);
    rtts[newest] = rtt;
    offsets[newest] = offset;
    int best = newest;
    for (int i = 0; i < Math.min(samples, SAMPLES); i++) {
      best = rtts[i] < rtts[best] ? i : best;
    }
    offsetNanos = offsets[best];
  }
}

package dev.statecast.internal.net;

import dev.statecast.Limits;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.Tags;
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

  /** How long that ping waited in the links of both ends. */
  private long pingWaitedMicros;

  private final long[] rtts = new long[SAMPLES];
  private final long[] offsets = new long[SAMPLES];
  private long samples;
  private double smoothRttNanos;
  private double smoothNetworkRttNanos;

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

  /** Without the waits for a tick, as far as the links and the peer report them. */
  public double networkRttMillis() {
    return smoothNetworkRttNanos / 1e6;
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

  /** Whether it is a ping or an answer, for which the moment of its arrival counts. */
  static boolean isTimed(FrameHeader header) {
    return header.timeMicros != FrameHeader.ABSENT
        && (header.ping || header.echoMicros != FrameHeader.ABSENT);
  }

  /** Takes a ping, an answer or both, which had waited in the link until now. */
  void take(FrameHeader header, long nowNanos, long waitedNanos) {
    long waited = Math.max(0, waitedNanos);
    if (header.ping) {
      pingMicros = header.timeMicros;
      pingedNanos = nowNanos;
      pingWaitedMicros = header.lateMicros + waited / 1000;
    }
    long rtt = nowNanos - (header.echoMicros + header.heldMicros) * 1000;
    if (header.echoMicros == FrameHeader.ABSENT || rtt < 0) {
      guessClock(header, nowNanos);
      return;
    }
    // A peer may claim any wait, and a link's clock need not be the world's.
    long waitsBack = Math.min(rtt, Math.min(rtt, waited) + header.lateMicros * 1000);
    long networkRtt = Math.max(0, rtt - waitsBack - header.waitedMicros * 1000);
    addSample(rtt, networkRtt, header.timeMicros * 1000 + networkRtt / 2 + waitsBack - nowNanos);
  }

  /** Until there is a round trip, a frame is taken to have come in no time. */
  void guessClock(FrameHeader header, long nowNanos) {
    if (samples == 0 && header.timeMicros != FrameHeader.ABSENT) {
      offsetNanos = header.timeMicros * 1000 - nowNanos;
    }
  }

  boolean isDue(long nowNanos) {
    return nowNanos >= nextPingNanos || pingMicros != FrameHeader.ABSENT;
  }

  /** Starts a heartbeat that leaves now, with the ping and the answer that are due. */
  void write(WireWriter out, long nowNanos) {
    out.varint64Field(FrameField.TIME, nowNanos / 1000);
    if (nowNanos >= nextPingNanos) {
      nextPingNanos = nowNanos + intervalNanos;
      out.varintField(FrameField.PING, 1);
    }
    if (pingMicros != FrameHeader.ABSENT) {
      out.varint64Field(FrameField.ECHO, pingMicros);
      out.varint64Field(FrameField.HELD, (nowNanos - pingedNanos) / 1000);
      if (pingWaitedMicros > 0) {
        out.varint64Field(FrameField.WAITED, pingWaitedMicros);
      }
      pingMicros = FrameHeader.ABSENT;
    }
  }

  /** Whether a message is a frame with no tick. */
  public static boolean isHeartbeat(byte[] message) {
    return message.length > 0 && message[0] == Tags.of(FrameField.TIME, Tags.VARINT);
  }

  /** Has a heartbeat say how long it waited for a tick in order to leave. */
  static byte[] markLate(byte[] message, long lateNanos) {
    if (lateNanos < 1000 || !isHeartbeat(message)) {
      return message;
    }
    WireWriter marked = new WireWriter();
    marked.raw(message, 0, message.length);
    marked.varint64Field(FrameField.LATE, lateNanos / 1000);
    return marked.toByteArray();
  }

  /** The clock comes from the quickest recent round trip, whose two ways differ least. */
  private void addSample(long rtt, long networkRtt, long offset) {
    double weight = samples == 0 ? 1 : 0.25;
    smoothRttNanos += (rtt - smoothRttNanos) * weight;
    smoothNetworkRttNanos += (networkRtt - smoothNetworkRttNanos) * weight;
    int newest = (int) (samples++ % SAMPLES);
    rtts[newest] = networkRtt;
    offsets[newest] = offset;
    int best = newest;
    for (int i = 0; i < Math.min(samples, SAMPLES); i++) {
      best = rtts[i] < rtts[best] ? i : best;
    }
    offsetNanos = offsets[best];
  }
}

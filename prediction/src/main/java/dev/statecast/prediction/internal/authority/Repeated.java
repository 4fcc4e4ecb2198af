package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.wire.WireWriter;

/** A part of one client's reports, which can be left out once the client is sure to have it. */
final class Repeated {
  private byte[] bytes = {};

  /** Every report from this tick's on has had these bytes, up to the one of this serial. */
  private long sinceTick;

  long serial = -1;

  /** Notes what has been written from {@code start} on, and returns whether the client has it. */
  boolean isKnown(WireWriter out, int start, Player to, long tick) {
    boolean isSame = serial == to.reports - 1 && bytes.length == out.size() - start;
    for (int i = 0; isSame && i < bytes.length; i++) {
      isSame = bytes[i] == out.array()[start + i];
    }
    if (!isSame) {
      bytes = bytes.length == out.size() - start ? bytes : new byte[out.size() - start];
      System.arraycopy(out.array(), start, bytes, 0, bytes.length);
      sinceTick = tick;
    }
    serial = to.reports;
    return to.peer.session.acked >= sinceTick;
  }
}

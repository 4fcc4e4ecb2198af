package dev.statecast.channeld;

import java.util.HashMap;
import java.util.Map;

/** Counts what each peer sends outside any link's window, to tell a flood from a late message. */
final class Strays {
  /** An honest peer may have a whole window on its way when its link ends. */
  private static final int MAX_BYTES_PER_SECOND = 4 * Window.BYTES;

  private Map<Integer, Long> costs = new HashMap<>();
  private long second;

  /** Returns true once, when the peer passes the limit. */
  boolean isOneTooMany(int peer, int bytes, long nowMillis) {
    if (nowMillis / 1_000 != second) {
      second = nowMillis / 1_000;
      costs = new HashMap<>();
    }
    long cost = (long) bytes + Window.OVERHEAD;
    long total = costs.merge(peer, cost, Long::sum);
    return total > MAX_BYTES_PER_SECOND && total - cost <= MAX_BYTES_PER_SECOND;
  }
}

package dev.statecast.transport;

import java.nio.ByteBuffer;

/** The one large heap buffer that a transport's links take turns with. */
final class SpareBuffer {
  /** A buffer that is far too large for one whole period is dropped. */
  static final long TRIM_PERIOD_NANOS = 5_000_000_000L;

  private static final int MAX_HEADROOM_BYTES = 1024 * 1024;
  private static final ByteBuffer NONE = ByteBuffer.allocate(0);

  private ByteBuffer spare = NONE;
  private int longestSinceTrim;
  private volatile long trimmedAt = System.nanoTime();

  synchronized ByteBuffer take(int length) {
    longestSinceTrim = Math.max(longestSinceTrim, length);
    if (length > spare.capacity()) {
      // Headroom, so that messages which grow slowly do not each need a new buffer.
      int roomy = length + Math.min(length / 2, MAX_HEADROOM_BYTES);
      return ByteBuffer.allocate(Math.max(length, roomy));
    }
    ByteBuffer taken = spare;
    spare = NONE;
    return taken;
  }

  synchronized void give(ByteBuffer buffer) {
    longestSinceTrim = Math.max(longestSinceTrim, buffer.limit());
    if (buffer.capacity() > spare.capacity()) {
      spare = buffer;
    }
  }

  void trim(long nowNanos) {
    if (nowNanos - trimmedAt >= TRIM_PERIOD_NANOS) {
      synchronized (this) {
        if (longestSinceTrim < spare.capacity() / 4) {
          spare = NONE;
        }
        longestSinceTrim = 0;
        trimmedAt = nowNanos;
      }
    }
  }
}

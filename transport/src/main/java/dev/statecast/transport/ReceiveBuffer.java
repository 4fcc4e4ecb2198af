package dev.statecast.transport;

import java.nio.ByteBuffer;

/** The one heap buffer in which a link shows each message. For the game's thread. */
final class ReceiveBuffer {
  /** A buffer that is far too large for one whole period is dropped. */
  static final long TRIM_PERIOD_NANOS = 5_000_000_000L;

  private static final int MAX_HEADROOM_BYTES = 1024 * 1024;

  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private int longestSinceTrim;
  private long trimmedAt = System.nanoTime();

  /** The buffer, from position 0 to the given limit. */
  ByteBuffer ofLength(int length) {
    if (length > buffer.capacity()) {
      // Headroom, so that messages which grow slowly do not each need a new buffer.
      int roomy = length + Math.min(length / 2, MAX_HEADROOM_BYTES);
      buffer = ByteBuffer.allocate(Math.max(length, roomy));
    }
    longestSinceTrim = Math.max(longestSinceTrim, length);
    return buffer.clear().limit(length);
  }

  /** The buffer with a higher limit, and what was written to it so far. */
  ByteBuffer extendTo(int length) {
    ByteBuffer old = buffer;
    int written = old.position();
    if (length <= old.capacity()) {
      return ofLength(length).position(written);
    }
    return ofLength(length).put(old.flip());
  }

  void trim(long nowNanos) {
    if (nowNanos - trimmedAt < TRIM_PERIOD_NANOS) {
      return;
    }
    if (longestSinceTrim < buffer.capacity() / 4) {
      clear();
    }
    longestSinceTrim = 0;
    trimmedAt = nowNanos;
  }

  void clear() {
    buffer = ByteBuffer.allocate(0);
  }
}

package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import java.nio.ByteBuffer;

/**
 * The heap buffer in which a link shows each message. A large one is only borrowed, or every peer
 * could pin one with a few compressed bytes. For the game's thread.
 */
final class ReceiveBuffer {
  static final int OWN_BYTES = 4096;

  private final SpareBuffer spare;
  private final MemoryBudget.Account account;
  private ByteBuffer own = ByteBuffer.allocate(0);
  private ByteBuffer buffer = own;
  private int borrowedBytes;

  ReceiveBuffer(SpareBuffer spare, MemoryBudget.Account account) {
    this.spare = spare;
    this.account = account;
  }

  /** The buffer, from position 0 to the given limit. */
  ByteBuffer ofLength(int length) {
    if (length > buffer.capacity() && length <= OWN_BYTES) {
      own = ByteBuffer.allocate(Math.min(2 * length, OWN_BYTES));
      buffer = own;
    } else if (length > buffer.capacity()) {
      buffer = spare.take(length);
      int more = buffer.capacity() - borrowedBytes;
      borrowedBytes += more;
      account.add(more);
    }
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

  /** The last message is no longer needed. */
  void recycle(long nowNanos) {
    if (borrowedBytes > 0) {
      spare.give(buffer);
      drop();
    }
    spare.trim(nowNanos);
  }

  void drop() {
    account.add(-borrowedBytes);
    borrowedBytes = 0;
    buffer = own;
  }
}

package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import io.netty.buffer.ByteBuf;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole messages on their way from the event loop to the game. Reading stops at either limit, which
 * is passed by at most the message that reached it and the rest of that read, 64 KiB.
 */
final class Inbox {
  static final int MAX_MESSAGES = 4096;
  static final int MAX_BYTES = 4 * 1024 * 1024;

  /** The limit while memory is short, and before the first poll, for which many may be waiting. */
  private static final int LEAST_BYTES = 64 * 1024;

  /** Owns its pieces, which are pooled. */
  record Message(List<ByteBuf> pieces, int length, boolean compressed, long arrivedNanos) {
    /** One that is to be sent. */
    Message(List<ByteBuf> pieces, int length, boolean compressed) {
      this(pieces, length, compressed, /* arrivedNanos= */ 0);
    }

    long cost() {
      long cost = MemoryBudget.MESSAGE_OVERHEAD;
      for (int i = 0; i < pieces.size(); i++) {
        cost += pieces.get(i).capacity();
      }
      return cost;
    }

    void release() {
      pieces.forEach(ByteBuf::release);
    }
  }

  private final MemoryBudget.Account account;
  private final ArrayDeque<Message> messages = new ArrayDeque<>();
  private long bytes;
  private long arrivedNanos;
  private boolean polled;
  private boolean paused;
  private boolean discarded;

  Inbox(MemoryBudget.Account account) {
    this.account = account;
  }

  synchronized void add(Message message) {
    if (discarded) {
      message.release();
      return;
    }
    messages.add(message);
    bytes += message.length();
    account.add(message.cost());
  }

  /**
   * Copies the next message out. Outside the lock, so that a large one stalls no event loop. A
   * compressed message grows only here, so a peer cannot make many of them take room at once.
   */
  @Nullable ByteBuffer take(ReceiveBuffer into, int maxMessageBytes) throws ProtocolException {
    Message message = remove();
    if (message == null) {
      return null;
    }
    arrivedNanos = message.arrivedNanos();
    try {
      if (message.compressed()) {
        return Compression.inflate(message.pieces(), maxMessageBytes, into);
      }
      ByteBuffer buffer = into.ofLength(message.length());
      int offset = buffer.arrayOffset();
      for (ByteBuf piece : message.pieces()) {
        piece.getBytes(0, buffer.array(), offset, piece.readableBytes());
        offset += piece.readableBytes();
      }
      return buffer;
    } finally {
      message.release();
    }
  }

  /** When the message that was taken last arrived. Only for the thread that took it. */
  long arrivedNanos() {
    return arrivedNanos;
  }

  /** Whether the caller must stop reading. */
  synchronized boolean shouldPause() {
    paused |= bytes >= room() || messages.size() >= MAX_MESSAGES;
    return paused;
  }

  /** True once after each pause, when half the room is free again. */
  synchronized boolean shouldResume() {
    if (!paused || bytes > room() / 2 || messages.size() > MAX_MESSAGES / 2) {
      return false;
    }
    paused = false;
    return true;
  }

  /** Drops the messages that are here and those that come later. */
  synchronized void discard() {
    discarded = true;
    for (Message message : messages) {
      account.add(-message.cost());
      message.release();
    }
    messages.clear();
    bytes = 0;
  }

  private int room() {
    return polled && !account.isTight() ? MAX_BYTES : LEAST_BYTES;
  }

  private synchronized @Nullable Message remove() {
    polled = true;
    Message message = messages.poll();
    if (message != null) {
      bytes -= message.length();
      account.add(-message.cost());
    }
    return message;
  }
}

package dev.statecast.transport;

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

  /** Lower, because many accepted links may be waiting for the world at once. */
  private static final int MAX_BYTES_BEFORE_FIRST_POLL = 64 * 1024;

  /** Owns its pieces, which are pooled. */
  record Message(List<ByteBuf> pieces, int length, boolean compressed) {
    void release() {
      pieces.forEach(ByteBuf::release);
    }
  }

  private final ArrayDeque<Message> messages = new ArrayDeque<>();
  private long bytes;
  private int maxBytes = MAX_BYTES_BEFORE_FIRST_POLL;
  private boolean paused;
  private boolean discarded;

  synchronized void add(Message message) {
    if (discarded) {
      message.release();
      return;
    }
    messages.add(message);
    bytes += message.length();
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

  /** Whether the caller must stop reading. */
  synchronized boolean shouldPause() {
    paused |= bytes >= maxBytes || messages.size() >= MAX_MESSAGES;
    return paused;
  }

  /** True once after each pause, when half the room is free again. */
  synchronized boolean shouldResume() {
    if (!paused || bytes > maxBytes / 2 || messages.size() > MAX_MESSAGES / 2) {
      return false;
    }
    paused = false;
    return true;
  }

  /** Drops the messages that are here and those that come later. */
  synchronized void discard() {
    discarded = true;
    messages.forEach(Message::release);
    messages.clear();
    bytes = 0;
  }

  private synchronized @Nullable Message remove() {
    maxBytes = MAX_BYTES;
    Message message = messages.poll();
    if (message != null) {
      bytes -= message.length();
    }
    return message;
  }
}

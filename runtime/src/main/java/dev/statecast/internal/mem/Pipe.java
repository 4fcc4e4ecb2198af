package dev.statecast.internal.mem;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One direction of a link: the messages that one thread has written and another has not read. */
final class Pipe {
  private final ArrayDeque<ByteBuffer> unread = new ArrayDeque<>();
  private final BufferPool pool = new BufferPool();
  private @Nullable ByteBuffer lastRead;
  private long arrivedNanos;
  private int maxMessageBytes;
  private long unreadBytes;
  private volatile @Nullable String endReason;

  /** Queues a copy of a message. False if the pipe has ended, or ends because of this message. */
  synchronized boolean write(byte[] bytes, int offset, int length) {
    if (length > maxMessageBytes) {
      end("a message of " + length + " bytes is over the limit of " + maxMessageBytes + " bytes");
    }
    if (endReason != null) {
      return false;
    }
    ByteBuffer message = pool.take(length + Long.BYTES);
    // The time of arrival follows the message in its buffer, so that it needs no object.
    message.put(bytes, offset, length).putLong(System.nanoTime());
    ((Buffer) message).flip();
    unread.add(message);
    unreadBytes += length;
    return true;
  }

  /** The next message, which is taken back by the next call. */
  synchronized @Nullable ByteBuffer read() {
    if (lastRead != null) {
      pool.give(lastRead);
    }
    pool.trim(System.nanoTime());
    lastRead = unread.poll();
    if (lastRead != null) {
      int length = lastRead.remaining() - Long.BYTES;
      arrivedNanos = lastRead.getLong(length);
      ((Buffer) lastRead).limit(length);
      unreadBytes -= length;
    }
    return lastRead;
  }

  /** How long ago the message that was read last was written. */
  synchronized long waitedNanos() {
    return System.nanoTime() - arrivedNanos;
  }

  synchronized void limit(int maxBytes) {
    maxMessageBytes = maxBytes;
  }

  synchronized long unreadBytes() {
    return unreadBytes;
  }

  /** What the reader is told: the first reason that the pipe was given. */
  @Nullable String endReason() {
    return endReason;
  }

  /** Refuses further messages. Those already written can still be read. */
  synchronized void end(String reason) {
    if (endReason == null) {
      endReason = reason;
    }
  }

  /** Ends the pipe and lets go of all that it holds. */
  synchronized void discard(String reason) {
    end(reason);
    unread.clear();
    unreadBytes = 0;
    lastRead = null;
    pool.clear();
  }
}

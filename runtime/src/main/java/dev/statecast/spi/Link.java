package dev.statecast.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a reliable, ordered stream of messages. One thread at a time calls it, and no method
 * blocks.
 */
public interface Link extends AutoCloseable {
  /** Queues a copy of the bytes as one message. Does nothing once the link is closed. */
  void send(byte[] bytes, int offset, int length);

  /**
   * The next whole message, or null. The buffer is valid until the next call of this method or of
   * {@link #close}. A link holds a bounded amount of unpolled input, and then stops reading.
   */
  @Nullable ByteBuffer poll();

  /**
   * How long ago the message or datagram that was polled last arrived whole, by {@link
   * System#nanoTime}. It is asked before the next poll of either kind. With the default of 0,
   * {@link dev.statecast.Counters#networkRttMillis} includes the wait for this world's tick.
   */
  default long waitedNanos() {
    return 0;
  }

  /** How many bytes given to {@link #send} the network or the peer has not yet taken. */
  long queuedBytes();

  /** From now on, a longer incoming message closes the link with a reason that gives both sizes. */
  void limitMessages(int maxBytes);

  /**
   * Why the link has ended, or null while it is open. Messages that arrived before the end can
   * still be polled.
   */
  @Nullable String closeReason();

  /** The peer's address, for logs. */
  String remoteAddress();

  /** The peer's address without its port, by which connections per address are counted. */
  default String remoteHost() {
    return remoteAddress();
  }

  /** The largest datagram that can be sent now; 0 if the link has none. */
  default int maxDatagramBytes() {
    return 0;
  }

  /**
   * Sends a copy of the bytes beside the stream. It arrives whole or not at all, and may be late,
   * out of order or repeated.
   */
  default void sendDatagram(byte[] bytes, int offset, int length) {}

  /**
   * The next datagram, or null. The buffer is valid until the next poll of either kind. A link
   * holds a bounded number of them, and drops the oldest.
   */
  default @Nullable ByteBuffer pollDatagram() {
    return null;
  }

  /**
   * Tries for a bounded time to deliver what is queued, and drops unpolled input. Safe to repeat.
   */
  @Override
  void close();
}

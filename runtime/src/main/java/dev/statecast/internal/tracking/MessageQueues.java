package dev.statecast.internal.tracking;

import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A link with nothing behind it: its owner takes what is sent, and supplies what arrives. */
final class MessageQueues implements Link {
  final Deque<byte[]> sent = new ArrayDeque<>();
  final Deque<byte[]> arriving = new ArrayDeque<>();

  @Override
  public void send(byte[] bytes, int offset, int length) {
    sent.add(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  @Override
  public @Nullable ByteBuffer poll() {
    byte[] next = arriving.poll();
    return next == null ? null : ByteBuffer.wrap(next);
  }

  @Override
  public long queuedBytes() {
    return 0;
  }

  @Override
  public void limitMessages(int maxBytes) {}

  @Override
  public @Nullable String closeReason() {
    return null;
  }

  @Override
  public String remoteAddress() {
    return "the game's own networking";
  }

  @Override
  public void close() {}
}

package dev.statecast;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** A link whose other end is the test: it keeps what is sent, and delivers what it is given. */
public final class ScriptedLink implements Link {
  public final List<byte[]> sent = new ArrayList<>();

  /** What the link claims that the peer has not read. */
  public long queuedBytes;

  private final Deque<ByteBuffer> incoming = new ArrayDeque<>();
  private String closeReason;

  public void deliver(WireWriter message) {
    incoming.add(ByteBuffer.wrap(message.toByteArray()));
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    sent.add(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  @Override
  public ByteBuffer poll() {
    return incoming.poll();
  }

  @Override
  public long queuedBytes() {
    return queuedBytes;
  }

  @Override
  public void limitMessages(int maxBytes) {}

  @Override
  public String closeReason() {
    return closeReason;
  }

  @Override
  public String remoteAddress() {
    return "script";
  }

  @Override
  public void close() {
    closeReason = "closed";
  }
}

package dev.statecast.benchmarks.load;

import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Takes every message, but passes on only greetings and heartbeats, so its world costs little. */
record BlindLink(Link link) implements Link {
  /** The tag of a frame's tick, which comes first. */
  private static final byte TICK = 8;

  @Override
  public @Nullable ByteBuffer poll() {
    ByteBuffer message = link.poll();
    while (message != null && message.get(message.position()) == TICK) {
      message = link.poll();
    }
    return message;
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    link.send(bytes, offset, length);
  }

  @Override
  public long queuedBytes() {
    return link.queuedBytes();
  }

  @Override
  public void limitMessages(int maxBytes) {
    link.limitMessages(maxBytes);
  }

  @Override
  public @Nullable String closeReason() {
    return link.closeReason();
  }

  @Override
  public String remoteAddress() {
    return link.remoteAddress();
  }

  @Override
  public void close() {
    link.close();
  }
}

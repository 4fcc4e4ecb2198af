package dev.statecast.internal.mem;

import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One end of two pipes. The link has ended once its incoming pipe has. */
final class MemoryLink implements Link {
  static final String CLOSED_HERE = "closed by this side";
  private static final String CLOSED_BY_PEER = "closed by the peer";

  private static final AtomicLong OPENED = new AtomicLong();

  private final long serial = OPENED.incrementAndGet();
  private final String remoteAddress;
  private final Pipe incoming;
  private final Pipe outgoing;
  private final Set<MemoryLink> openLinks;

  /** Makes a link that stays in {@code openLinks} until it is closed. */
  MemoryLink(String remoteAddress, Pipe incoming, Pipe outgoing, Set<MemoryLink> openLinks) {
    this.remoteAddress = remoteAddress;
    this.incoming = incoming;
    this.outgoing = outgoing;
    this.openLinks = openLinks;
    openLinks.add(this);
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    if (offset < 0 || length < 0 || length > bytes.length - offset) {
      throw new IndexOutOfBoundsException(
          length + " bytes from offset " + offset + " of an array of " + bytes.length);
    }
    if (!outgoing.write(bytes, offset, length)) {
      incoming.end(CLOSED_BY_PEER);
    }
  }

  @Override
  public @Nullable ByteBuffer poll() {
    return incoming.read();
  }

  @Override
  public long waitedNanos() {
    return incoming.waitedNanos();
  }

  @Override
  public long queuedBytes() {
    return outgoing.unreadBytes();
  }

  @Override
  public void limitMessages(int maxBytes) {
    incoming.limit(maxBytes);
  }

  @Override
  public @Nullable String closeReason() {
    return incoming.endReason();
  }

  @Override
  public String remoteAddress() {
    return remoteAddress;
  }

  /** Differs for each link, so that a limit per address does not cap a JVM's own worlds. */
  @Override
  public String remoteHost() {
    return "mem#" + serial;
  }

  @Override
  public void close() {
    incoming.discard(CLOSED_HERE);
    outgoing.end(CLOSED_BY_PEER);
    openLinks.remove(this);
  }
}

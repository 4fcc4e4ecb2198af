package dev.statecast.internal.mem;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A taken name, and the links that were dialled to it and not yet polled. */
final class MemoryAcceptor implements Acceptor {
  private final URI uri;
  private final int maxMessageBytes;
  private final Set<MemoryLink> openLinks;
  private final Consumer<MemoryAcceptor> freeName;
  private final ArrayDeque<MemoryLink> waiting = new ArrayDeque<>();
  private long accepted;
  private boolean closed;

  MemoryAcceptor(
      URI uri, int maxMessageBytes, Set<MemoryLink> openLinks, Consumer<MemoryAcceptor> freeName) {
    this.uri = uri;
    this.maxMessageBytes = maxMessageBytes;
    this.openLinks = openLinks;
    this.freeName = freeName;
  }

  /** Makes this side's end of a new link. False if the acceptor has just closed. */
  synchronized boolean accept(Pipe incoming, Pipe outgoing) {
    if (closed) {
      return false;
    }
    accepted++;
    MemoryLink link = new MemoryLink(uri + "#" + accepted, incoming, outgoing, openLinks);
    link.limitMessages(maxMessageBytes);
    waiting.add(link);
    return true;
  }

  @Override
  public URI uri() {
    return uri;
  }

  @Override
  public synchronized @Nullable Link poll() {
    return waiting.poll();
  }

  @Override
  public synchronized void close() {
    closed = true;
    freeName.accept(this);
    waiting.forEach(MemoryLink::close);
    waiting.clear();
  }
}

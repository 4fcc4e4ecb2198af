package dev.statecast.internal.mem;

import dev.statecast.internal.address.Addresses;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Serves {@code mem://name}, with no thread or socket: what is sent can be polled at once. */
public final class MemoryTransport implements Transport {
  // Static because names are an address space, as ports are: it is how two worlds find each other.
  private static final ConcurrentMap<String, MemoryAcceptor> LISTENING = new ConcurrentHashMap<>();

  private final Set<MemoryAcceptor> acceptors = ConcurrentHashMap.newKeySet();
  private final Set<MemoryLink> links = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** Makes a transport that can reach every other one in this JVM. */
  public MemoryTransport() {}

  @Override
  public Set<String> schemes() {
    return Set.of("mem");
  }

  @Override
  public Acceptor listen(URI address, int maxMessageBytes) throws IOException {
    URI uri = withoutOptions(address);
    String name = nameOf(uri);
    checkOpen();
    MemoryAcceptor acceptor = new MemoryAcceptor(uri, maxMessageBytes);
    if (LISTENING.putIfAbsent(name, acceptor) != null) {
      throw new BindException("cannot listen on " + uri + ": the name is in use");
    }
    acceptors.add(acceptor);
    return acceptor;
  }

  @Override
  public Link connect(URI address, int maxMessageBytes) {
    URI uri = withoutOptions(address);
    String name = nameOf(uri);
    checkOpen();
    Pipe toListener = new Pipe();
    Pipe toDialler = new Pipe();
    MemoryLink link = new MemoryLink(uri.toString(), toDialler, toListener, links);
    link.limitMessages(maxMessageBytes);
    MemoryAcceptor acceptor = LISTENING.get(name);
    if (acceptor == null || !acceptor.accept(toListener, toDialler)) {
      toListener.discard(MemoryLink.CLOSED_HERE);
      toDialler.end("cannot connect to " + uri + ": nothing listens on that name");
    }
    return link;
  }

  @Override
  public void close() {
    closed = true;
    acceptors.forEach(MemoryAcceptor::close);
    links.forEach(MemoryLink::close);
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the transport is closed");
    }
  }

  /** A game may give every scheme the same options, and one of them may be a password. */
  private static URI withoutOptions(URI address) {
    return URI.create(Addresses.withoutOptions(address));
  }

  private static String nameOf(URI uri) {
    if (uri.getAuthority() == null) {
      throw new IllegalArgumentException(uri + " has no name; write it as mem://name");
    }
    return uri.getAuthority() + uri.getPath();
  }

  /** A taken name, and the links that were dialled to it and not yet polled. */
  private final class MemoryAcceptor implements Acceptor {
    private final URI uri;
    private final int maxMessageBytes;
    private final ArrayDeque<MemoryLink> waiting = new ArrayDeque<>();
    private long accepted;
    private boolean isClosed;

    MemoryAcceptor(URI uri, int maxMessageBytes) {
      this.uri = uri;
      this.maxMessageBytes = maxMessageBytes;
    }

    /** Makes this side's end of a new link. False if the acceptor has just closed. */
    synchronized boolean accept(Pipe incoming, Pipe outgoing) {
      if (isClosed) {
        return false;
      }
      accepted++;
      MemoryLink link = new MemoryLink(uri + "#" + accepted, incoming, outgoing, links);
      link.limitMessages(maxMessageBytes);
      return waiting.add(link);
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
      isClosed = true;
      LISTENING.remove(nameOf(uri), this);
      acceptors.remove(this);
      waiting.forEach(MemoryLink::close);
      waiting.clear();
    }
  }
}

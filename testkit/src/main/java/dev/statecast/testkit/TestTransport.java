package dev.statecast.testkit;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One world's way to the other worlds of its {@link TestNetwork}. */
final class TestTransport implements Transport {
  static final String SCHEME = "testkit";

  private final Node node;
  private final Map<URI, Listener> listeners;

  TestTransport(Node node) {
    this.node = node;
    listeners = node.medium.listeners;
  }

  @Override
  public Set<String> schemes() {
    return Set.of(SCHEME);
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) throws IOException {
    Listener listener = new Listener(uri, maxMessageBytes);
    if (listeners.putIfAbsent(uri, listener) != null) {
      throw new IOException("the address is in use");
    }
    return listener;
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    Pipe up = new Pipe(node.medium.simulator);
    Pipe down = new Pipe(node.medium.simulator);
    Listener listener = listeners.get(uri);
    Node remote = listener == null ? node : listener.node();
    if (listener == null || node.isOffline() || remote.isOffline()) {
      String reason = (listener == null ? "nothing listens at " : "no route to ") + uri;
      up.end(reason);
      down.end(reason);
    } else {
      listener.admit(node, up, down);
    }
    return new TestLink(node, remote, down, up, maxMessageBytes);
  }

  @Override
  public void close() {
    node.closed = true;
  }

  /** A bound address. */
  final class Listener implements Acceptor {
    private final URI uri;
    private final int maxMessageBytes;
    private final Queue<Link> waiting = new ArrayDeque<>();

    private Listener(URI uri, int maxMessageBytes) {
      this.uri = uri;
      this.maxMessageBytes = maxMessageBytes;
    }

    @Override
    public URI uri() {
      return uri;
    }

    @Override
    public @Nullable Link poll() {
      return waiting.poll();
    }

    @Override
    public void close() {
      listeners.remove(uri, this);
      waiting.forEach(Link::close);
      waiting.clear();
    }

    private void admit(Node dialler, Pipe up, Pipe down) {
      waiting.add(new TestLink(node, dialler, up, down, maxMessageBytes));
    }

    private Node node() {
      return node;
    }
  }
}

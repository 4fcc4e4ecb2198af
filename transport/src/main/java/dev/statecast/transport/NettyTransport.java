package dev.statecast.transport;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import dev.statecast.transport.shared.MemoryBudget;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code tcp}, {@code tls}, {@code ws}, {@code wss} and {@code quic}, on one set of threads.
 */
public final class NettyTransport implements Transport {
  private static final int HANDSHAKE_MILLIS = 10_000;

  private final Dial.Resolver resolver;
  private final int handshakeMillis;
  private final MemoryBudget budget;
  private @Nullable Network network;
  private boolean closed;

  /** Starts no thread until the first {@link #listen} or {@link #connect}. */
  public NettyTransport() {
    this(InetAddress::getAllByName);
  }

  NettyTransport(Dial.Resolver resolver) {
    this(resolver, HANDSHAKE_MILLIS);
  }

  NettyTransport(Dial.Resolver resolver, int handshakeMillis) {
    // The JVM allows as much direct memory as heap, unless it is told otherwise.
    this(resolver, handshakeMillis, new MemoryBudget(Runtime.getRuntime().maxMemory() / 2));
  }

  NettyTransport(Dial.Resolver resolver, int handshakeMillis, MemoryBudget budget) {
    this.budget = budget;
    this.resolver = resolver;
    this.handshakeMillis = handshakeMillis;
  }

  @Override
  public Set<String> schemes() {
    return Set.of(Stream.of(Scheme.values()).map(Scheme::toString).toArray(String[]::new));
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) throws IOException {
    Endpoint endpoint = Endpoint.toListenOn(uri);
    Network running = network();
    if (endpoint.scheme() == Scheme.QUIC) {
      QuicSettings.requireNativeLibrary();
      return running.add(new QuicAcceptor(running, endpoint, maxMessageBytes));
    }
    return running.add(new SocketAcceptor(running, endpoint, maxMessageBytes));
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    Endpoint endpoint = Endpoint.toDial(uri);
    List<X509Certificate> trusted = Certificates.trusted(endpoint);
    Dial.Preparation preparation;
    if (endpoint.scheme() == Scheme.QUIC) {
      QuicSettings.requireNativeLibrary();
      preparation = () -> new QuicConnector(endpoint, trusted, handshakeMillis);
    } else {
      preparation = () -> SocketStack.connector(endpoint, trusted, handshakeMillis);
    }
    return Dial.start(network(), resolver, preparation, endpoint, maxMessageBytes);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (network != null) {
      network.close();
      network = null;
    }
  }

  private synchronized Network network() {
    if (closed) {
      throw new IllegalStateException("the transport is closed");
    }
    if (network == null) {
      network = new Network(handshakeMillis, budget);
    }
    return network;
  }
}

package dev.statecast.internal.net;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.internal.address.Addresses;
import dev.statecast.internal.conditions.ConditionedLink;
import dev.statecast.internal.conditions.LinkSimulator;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A world's addresses: it listens, dials, and turns each new link into a peer. */
public final class Network {
  /** What a peer may send in one message before it has been welcomed. */
  private static final int MAX_HELLO_BYTES = 16 << 10;

  private final Environment env;
  private final Peers peers;
  private final Handshake handshake;
  private final List<Transport> transports;
  private final List<Acceptor> acceptors = new ArrayList<>();
  private final @Nullable LinkSimulator simulator;
  private boolean hasSearchedClassPath;

  public Network(
      Handshake handshake, List<Transport> givenTransports, NetworkConditions conditions) {
    this.handshake = handshake;
    env = handshake.env();
    peers = handshake.peers();
    boolean isPerfect = conditions.equals(NetworkConditions.perfect());
    simulator = isPerfect ? null : new LinkSimulator(conditions, env::readClock);
    transports = new ArrayList<>(givenTransports);
    transports.add(new MemoryTransport());
  }

  public URI listen(URI uri) {
    try {
      Acceptor acceptor = transportFor(uri).listen(uri, MAX_HELLO_BYTES);
      acceptors.add(acceptor);
      env.failures.isServer = true;
      return acceptor.uri();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  public Connection connect(URI uri, String token) {
    int length = token.getBytes(StandardCharsets.UTF_8).length;
    int most = HandshakeMessage.MAX_TOKEN_BYTES;
    if (length > most) {
      throw new IllegalArgumentException(
          "a token of " + length + " bytes is past the limit of " + most);
    }
    boolean isAlone = true;
    for (Peer other : peers.all) {
      if (other.closeReason() == null && other.isReconnecting() && uri.equals(other.uri)) {
        // The game's token may be fresher than the one that is being tried.
        other.token = token;
        Objects.requireNonNull(other.session.recovery).retryNow();
        return other;
      }
      isAlone &= other.closeReason() != null || other.isReconnecting();
    }
    Peer peer = addDialled(uri);
    peer.token = token;
    handshake.start(peer, isAlone);
    return peer;
  }

  /** A new peer to which nothing has been said yet. */
  public Peer addDialled(URI uri) {
    Peer peer = peers.add(dial(uri), /* dialled= */ true);
    peer.uri = uri;
    return peer;
  }

  Link dial(URI uri) {
    return conditioned(transportFor(uri).connect(uri, env.limits.maxFrameBytes()));
  }

  public void accept() {
    for (int i = 0; i < acceptors.size(); i++) {
      for (Link link = acceptors.get(i).poll(); link != null; link = acceptors.get(i).poll()) {
        handshake.admission().arrive(peers.add(conditioned(link), /* dialled= */ false));
      }
    }
  }

  public void stopListening() {
    acceptors.forEach(Acceptor::close);
    acceptors.clear();
  }

  public void close() {
    peers.all.forEach(peer -> peer.abort(CloseCause.LOCAL, "the world was closed"));
    peers.groups.forEach(
        group -> group.publicConnection().ended(CloseCause.LOCAL, "the world was closed"));
    transports.forEach(Transport::close);
  }

  /** Each world has its own instances of the transports, made when it first needs one. */
  private Transport transportFor(URI uri) {
    String scheme = uri.getScheme() == null ? "" : uri.getScheme().toLowerCase(Locale.ROOT);
    Set<String> known = new TreeSet<>();
    for (Transport transport : transports) {
      if (transport.schemes().contains(scheme)) {
        return transport;
      }
      known.addAll(transport.schemes());
    }
    if (!hasSearchedClassPath) {
      hasSearchedClassPath = true;
      ServiceLoader.load(Transport.class, Transport.class.getClassLoader())
          .forEach(transports::add);
      return transportFor(uri);
    }
    String hint = known.contains("tcp") ? "" : ", and tcp needs dev.statecast:statecast-transport";
    String address = Addresses.withoutOptions(uri);
    throw new IllegalArgumentException(
        "no transport for " + address + "; the schemes here are " + known + hint);
  }

  private Link conditioned(Link link) {
    return simulator == null ? link : new ConditionedLink(link, simulator, Heartbeat::markLate);
  }
}

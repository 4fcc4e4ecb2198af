package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.internal.conditions.ConditionedLink;
import dev.statecast.internal.conditions.LinkSimulator;
import dev.statecast.internal.value.Stamps;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A world's addresses and peers: who joins, and what becomes of those who have gone. */
public final class Network {
  /** What a peer may send in one message before it has been welcomed. */
  private static final int MAX_HELLO_BYTES = 16 << 10;

  final List<Peer> peers = new ArrayList<>();
  final List<ServerGroup> groups = new ArrayList<>();
  final Handshake handshake;
  final ConnectionIds ids;

  private final Engine engine;
  private final Transports transports;

  private final List<Acceptor> acceptors = new ArrayList<>();
  private final @Nullable LinkSimulator simulator;

  /** Closed peers whose actors are to stay a little longer, oldest first. */
  private final Deque<Peer> lingering = new ArrayDeque<>();

  int lastSerial;

  Network(Engine engine, List<Transport> givenTransports, NetworkConditions conditions) {
    simulator =
        conditions.equals(NetworkConditions.perfect())
            ? null
            : new LinkSimulator(conditions, engine::readClock);
    this.engine = engine;
    transports = new Transports(givenTransports);
    ids = new ConnectionIds(engine);
    handshake = new Handshake(engine, ids);
  }

  public URI listen(URI uri) {
    try {
      Acceptor acceptor = transports.forUri(uri).listen(uri, MAX_HELLO_BYTES);
      acceptors.add(acceptor);
      engine.failures.noteListening();
      return acceptor.uri();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  public Connection connect(URI uri, String token) {
    int tokenBytes = token.getBytes(StandardCharsets.UTF_8).length;
    if (tokenBytes > Greeting.MAX_TOKEN_BYTES) {
      throw new IllegalArgumentException(
          "a token of " + tokenBytes + " bytes is past the limit of " + Greeting.MAX_TOKEN_BYTES);
    }
    for (Peer pending : peers) {
      if (pending.rejoin != null && pending.closeReason() == null && uri.equals(pending.uri)) {
        pending.rejoin.startOver(token);
        return pending;
      }
    }
    Peer peer = new Peer(engine, dial(uri), true, ++lastSerial);
    peer.uri = uri;
    peer.token = token;
    if (engine.netIds.isUncommitted()
        && peers.stream().allMatch(other -> other.closeReason() != null || other.rejoin != null)) {
      engine.netIds.awaitConnectionId();
      peer.givesOurId = true;
    }
    peers.add(peer);
    if (peer.givesOurId || engine.netIds.connectionId() != 0) {
      handshake.sayHello(peer);
    }
    return peer;
  }

  /** Dials a server of a cluster; null if its address cannot be used, which is a warning. */
  @Nullable Peer connect(URI uri, Shard shard) {
    Peer peer;
    try {
      peer = new Peer(engine, dial(uri), true, ++lastSerial);
    } catch (RuntimeException e) {
      engine.warnings.add("cannot dial server " + shard.id + ": " + Peer.oneLine(e.toString()));
      return null;
    }
    peer.uri = uri;
    peers.add(peer);
    if (shard.sibling != null && shard.sibling.id > engine.netIds.connectionId()) {
      peer.shard = shard;
    } else {
      engine.succession.addLink(peer, shard);
    }
    handshake.sayHello(peer);
    return peer;
  }

  /** The open connections as the game knows them: one for a cluster, and none among its servers. */
  public List<Peer> connections() {
    List<Peer> open = openPeers();
    open.removeIf(peer -> peer.shard != null);
    if (!groups.isEmpty()) {
      groups.stream().map(group -> group.face).filter(Peer::isOpen).forEach(open::add);
      open.sort(Comparator.comparingInt(peer -> peer.serial));
    }
    return open;
  }

  public List<Peer> openPeers() {
    List<Peer> open = new ArrayList<>(peers);
    open.removeIf(peer -> !peer.isOpen());
    return open;
  }

  /** One of this world's connections that has opened and that the game has not heard the end of. */
  Peer requireOpen(Connection connection) {
    Peer peer = requireOwn(connection);
    if (peer.reaped && peer.isOpen()) {
      return Objects.requireNonNull(Objects.requireNonNull(peer.shard).group).requireHome();
    } else if (peer.reaped || peer.step != Peer.Step.DONE) {
      throw new IllegalStateException(
          peer
              + (peer.closeReason() == null
                  ? " has not opened yet"
                  : " is closed: " + peer.closeReason()));
    }
    return peer;
  }

  Link dial(URI uri) {
    return conditioned(transports.forUri(uri).connect(uri, engine.limits.maxFrameBytes()));
  }

  Peer requireOwn(Connection connection) {
    if (Objects.requireNonNull(connection, "connection") instanceof Peer peer
        && peer.engine == engine) {
      return peer;
    }
    throw new IllegalArgumentException(connection + " belongs to another world");
  }

  boolean isPeersPrefix(int connectionId) {
    return ids.isConnected(connectionId);
  }

  void accept() {
    for (int i = 0; i < acceptors.size(); i++) {
      for (Link link = acceptors.get(i).poll(); link != null; link = acceptors.get(i).poll()) {
        Peer peer = new Peer(engine, conditioned(link), false, ++lastSerial);
        peers.add(peer);
        engine.door.arrive(peer);
      }
    }
  }

  /** The stamp up to which every open peer has been sent everything. */
  int oldestStamp() {
    int oldest = Integer.MAX_VALUE;
    for (int i = 0; i < peers.size(); i++) {
      if (peers.get(i).isOpen()) {
        oldest = Math.min(oldest, peers.get(i).oldestStamp());
      }
    }
    return oldest;
  }

  /**
   * Whether a walk over the peers goes on. One that a callback dials meanwhile must wait: if it
   * fails at once and the callback dials again, the walk would never end.
   */
  boolean hasPeer(int index, int newestSerial) {
    return index < peers.size() && peers.get(index).serial <= newestSerial && !engine.isClosed();
  }

  /** Lets go of every closed peer, also those that the callbacks close meanwhile. */
  void reap() {
    while (!lingering.isEmpty()
        && lingering.element().lingersUntilNanos <= engine.nowNanos
        && !engine.isClosed()) {
      letGo(lingering.remove());
    }
    int index = 0;
    int newest = lastSerial;
    while (hasPeer(index, newest)) {
      Peer peer = peers.get(index++);
      if (peer.closeReason() != null) {
        reap(peer);
        index = 0;
      }
    }
  }

  void reap(Peer peer) {
    peers.remove(peer);
    peer.releaseMemory();
    engine.counters.past.addTraffic(peer.session.tally);
    if (!peer.dialled) {
      engine.door.leave(peer);
    }
    ids.release(peer);
    engine.loans.release(peer);
    letGo(peer);
    engine.replicas.departAllFrom(peer);
    engine.applier.apply();
    if (peer.shard != null && peer.shard.group != null) {
      peer.shard.group.keepFaceOpen();
    }
    if (engine.netIds.connectionId() == 0 && peers.stream().noneMatch(other -> other.givesOurId)) {
      findAnotherGiver();
    }
  }

  /** Tells the game of a closed peer, and ends what it owned; or not yet, if more is on its way. */
  void letGo(Peer peer) {
    if (peer.lingersUntilNanos > engine.nowNanos && !peer.ownedRoots.isEmpty()) {
      peer.requests.failAll();
      lingering.add(peer);
      return;
    } else if (engine.cluster != null
        && peer.client != null
        && engine.cluster.clients.lingers(peer, peer.client)) {
      return;
    }
    announceEnd(peer);
    peer.reaped = true;
    peer.requests.failAll();
    engine.directory.release(peer);
    peer.subscriptions.forEach(engine.channels::drop);
    peer.subscriptions.clear();
    engine.authority.releaseOwned(peer);
    for (Fanout own : new Fanout[] {peer.privateChannel, peer.loans, peer.returns}) {
      if (own != null) {
        engine.channels.close(own);
      }
    }
  }

  private void announceEnd(Peer peer) {
    Shard shard = peer.shard;
    if (shard != null && shard.sibling != null) {
      Objects.requireNonNull(engine.cluster).release(peer, shard.sibling);
      return;
    } else if (shard != null && !Objects.requireNonNull(shard.group).release(peer)) {
      return;
    } else if (peer.client != null
        && !Objects.requireNonNull(engine.cluster).clients.release(peer, peer.client)) {
      return;
    }
    Peer known = peer.face();
    if (known.joinsAnew) {
      joinAnew(known);
    }
    if (known.dialled || known.step == Peer.Step.DONE) {
      engine.callbacks.closed.run(known);
    } else if (!known.vanished) {
      engine.callbacks.refused.run(known);
    }
  }

  void age(int by) {
    for (Peer peer : peers) {
      peer.screenStamp = Stamps.aged(peer.screenStamp, by);
      peer.lastFrameStamp = Stamps.aged(peer.lastFrameStamp, by);
      for (Subscription subscription : peer.subscriptions) {
        subscription.membersSince = Stamps.aged(subscription.membersSince, by);
        subscription.valuesSince = Stamps.aged(subscription.valuesSince, by);
      }
    }
  }

  void close() {
    acceptors.forEach(Acceptor::close);
    acceptors.clear();
    engine.sender.sendLastFrames(peers);
    peers.forEach(peer -> peer.abort("the world was closed"));
    groups.forEach(group -> group.face.ended("the world was closed"));
    List.copyOf(peers).forEach(peer -> peer.requests.failAll());
    List.copyOf(peers).forEach(peer -> peer.heldCalls.dropAll());
    transports.close();
  }

  private void joinAnew(Peer former) {
    Peer peer = new Peer(engine, former.session.link, true, ++lastSerial);
    peer.uri = former.uri;
    peer.token = former.token;
    peer.step = Peer.Step.AWAITS_WELCOME;
    peer.rejoin = new Rejoin(peer, Objects.requireNonNull(former.session.resumption));
    peers.add(peer);
    former.successor = peer;
  }

  private Link conditioned(Link link) {
    return simulator == null ? link : new ConditionedLink(link, simulator);
  }

  /** The peer that was to give this world its connection id has gone without doing so. */
  private void findAnotherGiver() {
    for (Peer peer : peers) {
      if (peer.step == Peer.Step.TO_GREET && peer.closeReason() == null) {
        peer.givesOurId = true;
        handshake.sayHello(peer);
        return;
      }
    }
    engine.netIds.setConnectionId(1);
  }
}

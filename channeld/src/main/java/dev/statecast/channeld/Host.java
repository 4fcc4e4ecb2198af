package dev.statecast.channeld;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A server behind the gateway. It owns one channel that has its name and no state. Every dialler is
 * subscribed there, so each side is told when the other's connection ends.
 */
final class Host implements Acceptor {
  private static final int NO_CHANNEL = 0;
  private static final int MAX_UNPOLLED = 8_192;
  private static final long RETRY_MILLIS = 50;
  private static final long SLOW_RETRY_MILLIS = 1_000;

  /** A predecessor's channel outlives it by a tick or two of the gateway's. */
  private static final long NAME_PATIENCE_MILLIS = 1_000;

  final Gateway gateway;
  final Address address;
  final Groups groups;
  final Vanished vanished;

  /** Completes when diallers can first find it. */
  final CompletableFuture<Host> bound = new CompletableFuture<>();

  private final int maxMessageBytes;
  private final int key = ThreadLocalRandom.current().nextInt();
  private final Map<Integer, AcceptedLink> linksByPeer = new HashMap<>();
  private final Map<Integer, AcceptedLink> unpolled = new LinkedHashMap<>();
  private final long patientUntil;
  private int channel = NO_CHANNEL;
  private long nextTry;
  private boolean closed;

  Host(Gateway gateway, Address address, int maxMessageBytes) {
    this.gateway = gateway;
    this.address = address.name().isEmpty() ? address.named(Integer.toHexString(key)) : address;
    this.maxMessageBytes = maxMessageBytes;
    groups = new Groups(gateway, key);
    vanished = new Vanished(gateway);
    patientUntil = gateway.now() + NAME_PATIENCE_MILLIS;
  }

  @Override
  public URI uri() {
    return URI.create(address.toString());
  }

  @Override
  public @Nullable Link poll() {
    synchronized (gateway.lock) {
      Iterator<AcceptedLink> links = unpolled.values().iterator();
      if (!links.hasNext()) {
        return null;
      }
      Link first = links.next();
      links.remove();
      return first;
    }
  }

  @Override
  public void close() {
    synchronized (gateway.lock) {
      closed = true;
      unpolled.values().forEach(Link::close);
      unpolled.clear();
      links().stream().filter(link -> !link.isConfirmed()).forEach(Link::close);
      maintain();
    }
  }

  int channel() {
    return channel;
  }

  boolean isListed() {
    return channel != NO_CHANNEL;
  }

  boolean owns(int id) {
    return isListed() && channel == id;
  }

  List<AcceptedLink> links() {
    return List.copyOf(linksByPeer.values());
  }

  void maintain() {
    links().forEach(AcceptedLink::maintain);
    boolean finished = closed && linksByPeer.isEmpty();
    vanished.disconnectOverdue(/* lastChance= */ finished);
    groups.removeIdle(linksByPeer.values());
    if (finished) {
      groups.removeAll();
      if (isListed()) {
        gateway.remove(channel);
        channel = NO_CHANNEL;
      }
      gateway.forget(this);
    } else if (!isListed() && gateway.isReady() && gateway.now() >= nextTry) {
      nextTry = Long.MAX_VALUE;
      gateway.request(Listing.request(address.name()), this::createIfFree, this::unanswered);
    }
  }

  /** Returns whether the note belongs to a link and was of use there. */
  boolean take(int peer, Note note) {
    vanished.heardFrom(peer);
    AcceptedLink link = linksByPeer.get(peer);
    if (note.kind == Note.OPEN) {
      open(peer, note);
      return false;
    } else if (link == null || link.id != note.link) {
      return false;
    }
    boolean useful = link.take(channel, note);
    if (link.in.isFlooded()) {
      gateway.send(Pack.disconnect(peer));
    }
    return useful;
  }

  void offer(AcceptedLink link) {
    if (!closed) {
      unpolled.put(link.peer, link);
    }
  }

  void peerLeft(int peer) {
    AcceptedLink link = linksByPeer.get(peer);
    if (link != null) {
      link.cut("the peer has left the gateway");
    }
  }

  void forget(AcceptedLink link) {
    linksByPeer.remove(link.peer);
  }

  /** Only settings that let others remove our channels lead here. */
  void channelRemoved(int id) {
    if (owns(id) || groups.owns(id)) {
      gateway.lost("the gateway removed a channel of " + address);
    }
  }

  /** Its channels are gone with the connection. It is listed again once there is a new one. */
  void lost(String reason) {
    links().forEach(link -> link.cut(reason));
    groups.removeAll();
    vanished.clear();
    channel = NO_CHANNEL;
    fail(reason);
    nextTry = 0;
  }

  private void open(int peer, Note note) {
    if (closed || note.value != Integer.toUnsignedLong(key) || unpolled.size() >= MAX_UNPOLLED) {
      return;
    }
    boolean overKcp = note.items.hasMore() && note.items.varint() == Note.OVER_KCP;
    AcceptedLink earlier = linksByPeer.get(peer);
    if (earlier != null) {
      earlier.end("the peer has dialled again");
    }
    AcceptedLink link = new AcceptedLink(this, peer, note.link, overKcp, maxMessageBytes);
    linksByPeer.put(peer, link);
    gateway.send(Pack.subscribe(channel, peer));
    link.transmit(Outflow.MAIN, Note.write(Note.ACCEPT, note.link, groups.nextSerial()));
  }

  private void createIfFree(Pack reply) {
    if (Listing.read(reply).isEmpty()) {
      gateway.create(Listing.metadata(address.name(), key), this::created, this::unanswered);
    } else if (gateway.now() < patientUntil) {
      nextTry = gateway.now() + RETRY_MILLIS;
    } else {
      fail("another server behind the gateway has that name");
    }
  }

  private void created(int id) {
    if (closed) {
      gateway.remove(id);
    } else {
      channel = id;
      bound.complete(this);
    }
  }

  private void unanswered() {
    fail("the gateway does not let this peer make a channel; is that its port for servers?");
  }

  private void fail(String reason) {
    nextTry = gateway.now() + SLOW_RETRY_MILLIS;
    if (bound.completeExceptionally(new IOException(reason))) {
      close();
    }
  }
}

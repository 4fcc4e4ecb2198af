package dev.statecast.transport;

import dev.statecast.spi.Link;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The links that an address has accepted and the world has not yet polled. A link is here from
 * before its handshakes, so the world's limits on connections count those too.
 */
final class Backlog {
  /** With this many unpolled links, further peers must wait. */
  static final int MAX_LINKS = 256;

  private final Network network;
  private final Endpoint endpoint;
  private final int maxMessageBytes;
  private final Queue<NettyLink> links = new ConcurrentLinkedQueue<>();
  private final AtomicInteger reserved = new AtomicInteger();
  private volatile boolean closed;

  Backlog(Network network, Endpoint endpoint, int maxMessageBytes) {
    this.network = network;
    this.endpoint = endpoint;
    this.maxMessageBytes = maxMessageBytes;
  }

  boolean hasRoom() {
    return !closed && reserved.get() < MAX_LINKS;
  }

  /** Counts a link on the listener's own thread, so that accepting stops exactly at the limit. */
  void reserve() {
    reserved.incrementAndGet();
  }

  /** Makes the link of a reserved connection. On the connection's event loop. */
  Wire add(Channel connection, InetSocketAddress peer) {
    Remote remote = Remote.accepted(endpoint, peer);
    NettyLink link =
        network.newLink(
            connection.eventLoop(), remote, maxMessageBytes, network.budget().open(remote.host()));
    link.wire().adopt(connection, network.handshakeMillis());
    links.add(link);
    if (closed) {
      close();
    }
    return link.wire();
  }

  /**
   * @param onRoom runs if the backlog was full
   */
  @Nullable Link poll(Runnable onRoom) {
    NettyLink link = links.poll();
    if (link != null && reserved.getAndDecrement() >= MAX_LINKS) {
      onRoom.run();
    }
    return link;
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
    for (NettyLink link = links.poll(); link != null; link = links.poll()) {
      link.close();
      Wire wire = link.wire();
      wire.onLoop(() -> wire.abort("closed"));
    }
  }
}

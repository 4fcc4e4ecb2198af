package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Iterator;
import java.util.List;
import javax.net.ssl.SSLException;

/** One attempt to reach a peer: looks its name up, then tries each of its addresses in turn. */
final class Dial {
  /** Finds the addresses of a host, at least one. May block. */
  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  /** A scheme's way to reach one address. */
  interface Connector {
    /** On the event loop. Leaves the wire alone if it fails. */
    Future<?> connect(EventLoop loop, InetSocketAddress address, Wire wire);
  }

  /** Makes a connector. May block, as loading the JVM's trusted certificates does. */
  interface Preparation {
    Connector prepare() throws IOException;
  }

  private final EventLoop loop;
  private final Endpoint endpoint;
  private final Wire wire;

  private Dial(EventLoop loop, Endpoint endpoint, Wire wire) {
    this.loop = loop;
    this.endpoint = endpoint;
    this.wire = wire;
  }

  /** Returns at once with the link that the attempt will connect or end. */
  static NettyLink start(
      Network network,
      Resolver resolver,
      Preparation preparation,
      Endpoint endpoint,
      int maxMessageBytes) {
    EventLoop loop = network.loops().next();
    NettyLink link =
        network.newLink(loop, Remote.dialled(endpoint), maxMessageBytes, MemoryBudget.unlimited());
    Dial dial = new Dial(loop, endpoint, link.wire());
    network.lookUp(() -> dial.lookUp(resolver, preparation));
    return link;
  }

  private void lookUp(Resolver resolver, Preparation preparation) {
    try {
      List<InetAddress> addresses = List.of(resolver.resolve(endpoint.host()));
      Connector connector = preparation.prepare();
      wire.onLoop(() -> tryNext(connector, addresses.iterator()));
    } catch (UnknownHostException e) {
      wire.onLoop(() -> wire.fail("unknown host (" + Failures.describe(e) + ")"));
    } catch (IOException | RuntimeException e) {
      wire.onLoop(() -> wire.fail(Failures.describe(e)));
    }
  }

  private void tryNext(Connector connector, Iterator<InetAddress> addresses) {
    if (wire.finished().isDone()) {
      return;
    }
    connector
        .connect(loop, new InetSocketAddress(addresses.next(), endpoint.port()), wire)
        .addListener(
            done -> {
              if (done.isSuccess()) {
                return;
              }
              // A later address's silence would hide a refused certificate.
              if (addresses.hasNext() && !(done.cause() instanceof SSLException)) {
                tryNext(connector, addresses);
              } else {
                wire.fail(Failures.describe(done.cause()));
              }
            });
  }
}

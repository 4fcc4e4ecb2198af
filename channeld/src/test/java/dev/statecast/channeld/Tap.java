package dev.statecast.channeld;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between a peer and the gateway: counts what passes, and can stop reading or cut. */
abstract class Tap implements Closeable {
  final AtomicInteger toGateway = new AtomicInteger();
  final AtomicInteger fromGateway = new AtomicInteger();
  final URI gateway;

  Tap(URI gateway) {
    this.gateway = gateway;
  }

  static Tap before(URI gateway) throws IOException {
    return Address.parse(gateway).isKcp() ? new UdpTap(gateway) : new TcpTap(gateway);
  }

  final URI uri() {
    String query = gateway.getQuery() == null ? "" : "?" + gateway.getQuery();
    return URI.create("channeld://127.0.0.1:" + port() + query);
  }

  abstract int port();

  abstract int connections();

  /** Takes nothing more from the gateway, as a frozen machine would. */
  abstract void freeze();

  abstract void thaw();

  /** Ends the connections that there are, in a way that the gateway notices. */
  abstract void cut() throws IOException;

  interface Work {
    void run() throws IOException;
  }

  static void start(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException expected) {
                // One of its sockets was closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}

package dev.statecast.benchmarks.load;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes on a server's one connection to the gateway, which no world can see. */
final class CountingRelay implements AutoCloseable {
  private final AtomicLong sent = new AtomicLong();
  private final ServerSocket door;
  private final Socket gateway;
  private final String options;

  CountingRelay(URI address) throws IOException {
    gateway = new Socket(address.getHost(), address.getPort());
    door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    options = address.getQuery() == null ? "" : "?" + address.getQuery();
    start(this::relay);
  }

  String uri() {
    return "channeld://127.0.0.1:" + door.getLocalPort() + options;
  }

  long bytesSent() {
    return sent.get();
  }

  @Override
  public void close() throws IOException {
    door.close();
    gateway.close();
  }

  private void relay() {
    try (Socket server = door.accept()) {
      start(() -> copy(gateway, server, new AtomicLong()));
      copy(server, gateway, sent);
    } catch (IOException expected) {
      // It was closed before a server came.
    }
  }

  private static void copy(Socket from, Socket to, AtomicLong count) {
    byte[] buffer = new byte[1 << 16];
    try (to) {
      to.setTcpNoDelay(true);
      for (int read = 0; read >= 0; read = from.getInputStream().read(buffer)) {
        count.addAndGet(read);
        to.getOutputStream().write(buffer, 0, read);
      }
    } catch (IOException expected) {
      // The other direction has ended.
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "relay");
    thread.setDaemon(true);
    thread.start();
  }
}

package dev.statecast.channeld;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** Stands between a peer and the gateway: keeps what passes, and can stop reading or cut. */
final class Tap implements AutoCloseable {
  final ByteArrayOutputStream toGateway = new ByteArrayOutputStream();
  final ByteArrayOutputStream fromGateway = new ByteArrayOutputStream();
  private final URI gateway;
  private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final Semaphore flowing = new Semaphore(1);

  Tap(URI gateway) throws IOException {
    this.gateway = gateway;
    start(this::accept);
  }

  URI uri() {
    String query = gateway.getQuery() == null ? "" : "?" + gateway.getQuery();
    return URI.create("channeld://127.0.0.1:" + door.getLocalPort() + query);
  }

  int connections() {
    return sockets.size() / 2;
  }

  /** Takes nothing more from the gateway, as a frozen machine would. */
  void freeze() {
    flowing.acquireUninterruptibly();
  }

  void thaw() {
    flowing.release();
  }

  void cut() {
    try {
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    door.close();
    cut();
  }

  private void accept() throws IOException {
    while (!door.isClosed()) {
      Socket peer = door.accept();
      Socket far = new Socket(gateway.getHost(), gateway.getPort());
      sockets.addAll(List.of(peer, far));
      start(() -> copy(peer, far, toGateway, new Semaphore(1)));
      start(() -> copy(far, peer, fromGateway, flowing));
    }
  }

  private static void copy(Socket from, Socket to, ByteArrayOutputStream log, Semaphore gate)
      throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        gate.acquireUninterruptibly();
        gate.release();
        log.write(buffer, 0, count);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void start(Work work) {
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

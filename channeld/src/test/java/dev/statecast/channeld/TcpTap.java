package dev.statecast.channeld;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

final class TcpTap extends Tap {
  private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final Semaphore flowing = new Semaphore(1);

  TcpTap(URI gateway) throws IOException {
    super(gateway);
    start(this::accept);
  }

  @Override
  int port() {
    return door.getLocalPort();
  }

  @Override
  int connections() {
    return sockets.size() / 2;
  }

  @Override
  void freeze() {
    flowing.acquireUninterruptibly();
  }

  @Override
  void thaw() {
    flowing.release();
  }

  @Override
  void cut() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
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

  private static void copy(Socket from, Socket to, AtomicInteger total, Semaphore gate)
      throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        gate.acquireUninterruptibly();
        gate.release();
        total.addAndGet(count);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }
}

package dev.statecast.tests.networks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Passes TCP connections on to a port of this machine, until they are cut. */
final class Proxy implements AutoCloseable {
  private final ServerSocket listener;
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private volatile int targetPort;

  private interface Job {
    void run() throws IOException;
  }

  Proxy(int port) throws IOException {
    targetPort = port;
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    listener = new ServerSocket(0, 0, loopback);
    start(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket(loopback, targetPort);
            Collections.addAll(sockets, near, far);
            start(() -> near.getInputStream().transferTo(far.getOutputStream()));
            start(() -> far.getInputStream().transferTo(near.getOutputStream()));
          }
        });
  }

  String uri() {
    return "tcp://127.0.0.1:" + listener.getLocalPort();
  }

  /** Passes later connections on to another port. */
  void leadTo(int port) {
    targetPort = port;
  }

  /** Closes the connections so far, with whatever they have yet to pass on. */
  void cut() throws IOException {
    for (Socket socket : List.copyOf(sockets)) {
      sockets.remove(socket);
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private static void start(Job job) {
    Thread thread =
        new Thread(
            () -> {
              try {
                job.run();
              } catch (IOException expected) {
                // Closing its socket is how a job is ended.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}

package dev.statecast.transport;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A link's datagrams on their way between the game and the event loop. The oldest give way. */
final class Datagrams {
  /** In each direction. */
  static final int MAX_QUEUED = 256;

  private final Queue<byte[]> incoming = new ArrayDeque<>(0);
  private final Queue<byte[]> outgoing = new ArrayDeque<>(0);
  private volatile int maxBytes;

  /** 0 until the peer has agreed to datagrams. */
  int maxBytes() {
    return maxBytes;
  }

  void allow(int bytes) {
    maxBytes = bytes;
  }

  synchronized void addIncoming(byte[] datagram) {
    add(incoming, datagram);
  }

  synchronized byte @Nullable [] pollIncoming() {
    return incoming.poll();
  }

  /** True if none was waiting, so that the event loop must be told. */
  synchronized boolean addOutgoing(byte[] datagram) {
    add(outgoing, datagram);
    return outgoing.size() == 1;
  }

  synchronized List<byte[]> removeOutgoing() {
    List<byte[]> all = List.copyOf(outgoing);
    outgoing.clear();
    return all;
  }

  private static void add(Queue<byte[]> queue, byte[] datagram) {
    if (queue.size() == MAX_QUEUED) {
      queue.remove();
    }
    queue.add(datagram);
  }
}

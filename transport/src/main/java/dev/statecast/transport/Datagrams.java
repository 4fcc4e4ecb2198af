package dev.statecast.transport;

import dev.statecast.transport.shared.MemoryBudget;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A link's datagrams on their way between the game and the event loop. The oldest give way. */
final class Datagrams {
  /** In each direction. */
  static final int MAX_QUEUED = 256;

  record Arrival(ByteBuffer bytes, long nanos) {}

  private final Queue<Arrival> incoming = new ArrayDeque<>(0);
  private final Queue<byte[]> outgoing = new ArrayDeque<>(0);
  private final MemoryBudget.Account account;
  private volatile int maxBytes;

  Datagrams(MemoryBudget.Account account) {
    this.account = account;
  }

  /** 0 until the peer has agreed to datagrams. */
  int maxBytes() {
    return maxBytes;
  }

  void allow(int bytes) {
    maxBytes = bytes;
  }

  synchronized void addIncoming(byte[] datagram) {
    if (incoming.size() == MAX_QUEUED) {
      account.add(-incoming.remove().bytes().remaining());
    }
    incoming.add(new Arrival(ByteBuffer.wrap(datagram), System.nanoTime()));
    account.add(datagram.length);
  }

  synchronized @Nullable Arrival pollIncoming() {
    Arrival datagram = incoming.poll();
    account.add(datagram == null ? 0 : -datagram.bytes().remaining());
    return datagram;
  }

  /** True if none was waiting, so that the event loop must be told. */
  synchronized boolean addOutgoing(byte[] datagram) {
    if (outgoing.size() == MAX_QUEUED) {
      outgoing.remove();
    }
    outgoing.add(datagram);
    return outgoing.size() == 1;
  }

  synchronized List<byte[]> removeOutgoing() {
    List<byte[]> all = List.copyOf(outgoing);
    outgoing.clear();
    return all;
  }
}

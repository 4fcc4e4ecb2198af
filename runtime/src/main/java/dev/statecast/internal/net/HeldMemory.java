package dev.statecast.internal.net;

import dev.statecast.Limits;
import dev.statecast.internal.state.CloseCause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Counts the heap that all of a world's peers make it hold: calls on their way in and out, clients'
 * actors, and other versions' schemas. Past the limit, the clients that hold most are closed.
 */
public final class HeldMemory {
  private final Limits limits;
  private long total;

  HeldMemory(Limits limits) {
    this.limits = limits;
  }

  /** Counts bytes that one peer alone has caused. A negative number gives them back. */
  void add(Peer peer, long bytes) {
    peer.heldBytes += bytes;
    total += bytes;
  }

  public void addShared(long bytes) {
    total += bytes;
  }

  boolean isExhausted() {
    return total > limits.maxHeldBytes();
  }

  /** Whether a client may have more calls wait, beside all else that it holds. */
  public boolean hasRoom(Peer peer, long bytes) {
    return peer.isTrusted() || peer.heldBytes + bytes <= limits.maxHeldBytesPerClient();
  }

  /** Closes clients until the rest fit. Call it between frames. */
  public void relieve(List<Peer> peers) {
    if (!isExhausted()) {
      return;
    }
    List<Peer> clients = new ArrayList<>(peers);
    clients.removeIf(Peer::isTrusted);
    clients.forEach(client -> client.actorMemory.recount());
    clients.sort(Comparator.comparingLong(HeldMemory::weight).reversed());
    // If none has this much, the rest is the world's own, and closing clients would not help.
    long share = limits.maxHeldBytes() / 2 / Math.max(1, clients.size());
    for (int i = 0; i < clients.size() && isExhausted() && weight(clients.get(i)) > share; i++) {
      Peer client = clients.get(i);
      String held = "the server holds over " + limits.maxHeldBytes() + " bytes for its clients";
      client.abort(CloseCause.OVERLOAD, held + ", and most for this one (Limits.maxHeldBytes)");
      client.releaseMemory();
    }
  }

  private static long weight(Peer client) {
    return client.heldBytes
        + client.calls.heapBytes()
        + (client.schema == null ? 0 : client.schema.bytesPerUser());
  }
}

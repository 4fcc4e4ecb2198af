package dev.statecast;

import java.util.BitSet;

/**
 * Hands out the NetIds of one connection. The counter runs from 1 to 524,287, then wraps and skips
 * the ids that are in use. A {@link World} has its own; this is for games with their own
 * networking.
 */
public final class NetIdAllocator {
  private final int connectionId;
  private final BitSet used = new BitSet();
  private int last;
  private int count;

  /** An allocator for a connection id from 1 to 8,191. */
  public NetIdAllocator(int connectionId) {
    this.connectionId = checkConnectionId(connectionId);
  }

  /** The next free id. Throws {@link IllegalStateException} if every id is in use. */
  public int allocate() {
    if (isFull()) {
      throw new IllegalStateException(
          "all " + NetId.MAX_COUNTER + " NetIds of connection " + connectionId + " are in use");
    }
    int next = used.nextClearBit(last + 1);
    last = next <= NetId.MAX_COUNTER ? next : used.nextClearBit(1);
    used.set(last);
    count++;
    return NetId.of(connectionId, last);
  }

  /**
   * Lets an id be handed out again. Throws {@link IllegalArgumentException} if it is not in use.
   */
  public void free(int netId) {
    if (NetId.connectionId(netId) != connectionId || !used.get(NetId.counter(netId))) {
      throw new IllegalArgumentException("NetId " + NetId.toString(netId) + " is not in use here");
    }
    used.clear(NetId.counter(netId));
    count--;
  }

  /** Marks one of this connection's ids as in use, and returns false if it already was. */
  public boolean reserve(int netId) {
    if (NetId.connectionId(netId) != connectionId || NetId.counter(netId) == 0) {
      throw new IllegalArgumentException(
          "NetId " + NetId.toString(netId) + " is not one of connection " + connectionId);
    } else if (used.get(NetId.counter(netId))) {
      return false;
    }
    used.set(NetId.counter(netId));
    count++;
    return true;
  }

  /** Whether every id is in use. */
  public boolean isFull() {
    return count == NetId.MAX_COUNTER;
  }

  static int checkConnectionId(int connectionId) {
    if (connectionId < 1 || connectionId > NetId.MAX_CONNECTION_ID) {
      throw new IllegalArgumentException(
          "connection id " + connectionId + " is not from 1 to " + NetId.MAX_CONNECTION_ID);
    }
    return connectionId;
  }
}

package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.NetIdAllocator;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * A world's connection id and the NetIds under it. A freed NetId rests until the horizon has passed
 * and every subscriber has heard of its end; only when none is free does the horizon give way.
 */
public final class NetIds {
  private record Resting(int netId, int stamp, long nanos) {}

  private final Engine engine;
  private final boolean configured;
  private final Deque<Resting> resting = new ArrayDeque<>();
  private int connectionId;
  private final NetIdAllocator[] allocators;
  private int live;

  NetIds(Engine engine, int configuredId, int idCount) {
    this.engine = engine;
    configured = configuredId != 0;
    allocators = new NetIdAllocator[idCount];
    setConnectionId(configured ? configuredId : 1);
  }

  /** 0 while a peer is to give one. */
  public int connectionId() {
    return connectionId;
  }

  /** How many more actors can have a NetId, counting the ids that rest. */
  public long room() {
    return (long) allocators.length * NetId.MAX_COUNTER - live;
  }

  /** Whether nothing depends on the connection id, so that a peer may give another. */
  boolean isUncommitted() {
    return !configured && live == 0;
  }

  void awaitConnectionId() {
    connectionId = 0;
  }

  void setConnectionId(int id) {
    connectionId = id;
    Arrays.setAll(allocators, i -> new NetIdAllocator(id + i));
    resting.clear();
  }

  boolean reserve(int netId) {
    boolean wasFree = allocators[NetId.connectionId(netId) - connectionId].reserve(netId);
    live += wasFree ? 1 : 0;
    return wasFree;
  }

  /** Keeps a freed NetId taken after all, and returns false if it was not resting. */
  boolean retake(int netId) {
    boolean wasResting = resting.removeIf(id -> id.netId() == netId);
    live += wasResting ? 1 : 0;
    return wasResting;
  }

  int allocate() {
    if (engine.cluster != null && !engine.cluster.isReady()) {
      throw new IllegalStateException(
          "this server does not know yet which NetIds are free; tick until Cluster.isReady()");
    } else if (connectionId == 0) {
      throw new IllegalStateException(
          "this world has no connection id until its connection opens; spawn in onConnection, or"
              + " set one with WorldOptions.withConnectionId");
    }
    while (true) {
      for (NetIdAllocator allocator : allocators) {
        if (!allocator.isFull() && engine.cluster != null && engine.cluster.ids.mustGuess()) {
          return engine.cluster.ids.guess();
        } else if (!allocator.isFull()) {
          live++;
          return allocator.allocate();
        }
      }
      if (resting.isEmpty()) {
        throw new IllegalStateException(
            "all "
                + (long) allocators.length * NetId.MAX_COUNTER
                + " NetIds of connection "
                + connectionId
                + " are in use; WorldOptions.withConnectionIds gives a world more");
      }
      endFirstRest();
    }
  }

  /** How many connection ids, from {@link #connectionId} on, are this world's. */
  int connectionIdCount() {
    return allocators.length;
  }

  boolean isOwnPrefix(int id) {
    return connectionId != 0 && id >= connectionId && id < connectionId + allocators.length;
  }

  /** Ignores fixed ids, and those that a world outside the cluster spawned. */
  void free(int netId) {
    if (isOwnPrefix(NetId.connectionId(netId))) {
      live--;
      resting.add(new Resting(netId, engine.context.stamp, engine.nowNanos));
    } else if (engine.cluster != null) {
      engine.cluster.ids.free(netId);
    }
  }

  void releaseRested() {
    long restedBefore = engine.nowNanos - engine.limits.horizon().toNanos();
    if (resting.isEmpty() || resting.element().nanos() > restedBefore) {
      return;
    }
    int told = engine.network.oldestStamp();
    while (!resting.isEmpty()
        && resting.element().nanos() <= restedBefore
        && resting.element().stamp() <= told) {
      releaseFirst();
    }
  }

  void age(int by) {
    for (int i = resting.size(); i > 0; i--) {
      Resting id = resting.remove();
      resting.add(new Resting(id.netId(), Stamps.aged(id.stamp(), by), id.nanos()));
    }
  }

  private void endFirstRest() {
    Resting first = resting.element();
    if (first.stamp() > engine.sentStamp && engine.network.oldestStamp() < first.stamp()) {
      throw new IllegalStateException(
          "all "
              + NetId.MAX_COUNTER
              + " NetIds of connection "
              + connectionId
              + " are in use or were"
              + " freed in this frame; they can be used again after the next tick");
    }
    for (Peer peer : engine.network.openPeers()) {
      if (peer.oldestStamp() < first.stamp()) {
        peer.abort("too slow: it has not heard of the end of a NetId that is needed again");
      }
    }
    releaseFirst();
  }

  private void releaseFirst() {
    int netId = resting.remove().netId();
    allocators[NetId.connectionId(netId) - connectionId].free(netId);
  }
}

package dev.statecast.internal.state;

import dev.statecast.NetId;
import dev.statecast.NetIdAllocator;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's connection id and the NetIds under it. A freed NetId rests until the horizon has passed
 * and every subscriber has heard of its end; only when none is free does the horizon give way.
 */
public final class NetIds {
  private record Resting(int netId, int stamp, long nanos) {}

  /** Keeps NetIds unique where actors outlive their stay in the world that spawned them. */
  public interface Coordinator {
    /** Reserves the next NetId, or returns 0 to leave that to the counter. One is free. */
    int allocate();

    /** An actor has ended here whose NetId another world gave out. */
    void freeForeign(int netId);
  }

  public @Nullable Coordinator coordinator;
  private final List<? extends Remote> remotes;

  private final Environment env;
  private final boolean configured;
  private final Deque<Resting> resting = new ArrayDeque<>();
  private int connectionId;
  private final NetIdAllocator[] allocators;
  private int live;

  public NetIds(Environment env, List<? extends Remote> remotes, int configuredId, int idCount) {
    this.env = env;
    this.remotes = remotes;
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
  public boolean isUncommitted() {
    return !configured && live == 0;
  }

  /** The NetIds that rest are forgotten with the id that they were made under. */
  public void awaitConnectionId() {
    connectionId = 0;
    resting.clear();
  }

  public void setConnectionId(int id) {
    connectionId = id;
    Arrays.setAll(allocators, i -> new NetIdAllocator(id + i));
    resting.clear();
  }

  public boolean reserve(int netId) {
    boolean wasFree = allocators[NetId.connectionId(netId) - connectionId].reserve(netId);
    live += wasFree ? 1 : 0;
    return wasFree;
  }

  /** Keeps a freed NetId taken after all, and returns false if it was not resting. */
  public boolean retake(int netId) {
    boolean wasResting = resting.removeIf(id -> id.netId() == netId);
    live += wasResting ? 1 : 0;
    return wasResting;
  }

  public int allocate() {
    if (env.isolation != null) {
      return env.isolation.nextNetId();
    } else if (connectionId == 0) {
      throw new IllegalStateException(
          "this world has no connection id until its connection opens; spawn in onConnection, or"
              + " set one with WorldOptions.withConnectionId");
    }
    while (true) {
      for (NetIdAllocator allocator : allocators) {
        if (!allocator.isFull()) {
          int chosen = coordinator == null ? NetId.NONE : coordinator.allocate();
          if (chosen != NetId.NONE) {
            return chosen;
          }
          live++;
          return allocator.allocate();
        }
      }
      if (resting.isEmpty()) {
        throw new IllegalStateException(
            allInUse(allocators.length) + "; WorldOptions.withConnectionIds gives a world more");
      }
      endFirstRest();
    }
  }

  /** How many connection ids, from {@link #connectionId} on, are this world's. */
  public int connectionIdCount() {
    return allocators.length;
  }

  public boolean isOwnPrefix(int id) {
    return connectionId != 0 && id >= connectionId && id < connectionId + allocators.length;
  }

  /** Lets one of this world's NetIds rest. Any other is left to the coordinator. */
  public void free(int netId) {
    if (env.isolation == null && isOwnPrefix(NetId.connectionId(netId))) {
      live--;
      resting.add(new Resting(netId, env.context.stamp, env.nowNanos));
    } else if (coordinator != null) {
      coordinator.freeForeign(netId);
    }
  }

  public void releaseRested() {
    long restedBefore = env.nowNanos - env.limits.horizon().toNanos();
    int told = -1;
    while (!resting.isEmpty() && resting.element().nanos() <= restedBefore) {
      told = told < 0 ? Remote.oldestStamp(remotes) : told;
      if (resting.element().stamp() > told) {
        return;
      }
      releaseFirst();
    }
  }

  public void age(int by) {
    for (int i = resting.size(); i > 0; i--) {
      Resting id = resting.remove();
      resting.add(new Resting(id.netId(), Stamps.aged(id.stamp(), by), id.nanos()));
    }
  }

  /** Frees the oldest resting id early, and closes the peers that still know its actor. */
  private void endFirstRest() {
    Resting first = resting.element();
    if (first.stamp() > env.sentStamp && Remote.oldestStamp(remotes) < first.stamp()) {
      throw new IllegalStateException(
          allInUse(1) + " or were freed in this frame; they can be used again after the next tick");
    }
    for (Remote peer : remotes) {
      if (peer.isOpen() && peer.oldestStamp() < first.stamp()) {
        peer.abort(
            CloseCause.TOO_SLOW,
            "too slow: it has not heard of the end of a NetId that is needed again");
      }
    }
    releaseFirst();
  }

  private String allInUse(long ids) {
    long count = ids * NetId.MAX_COUNTER;
    return "all " + count + " NetIds of connection " + connectionId + " are in use";
  }

  private void releaseFirst() {
    int netId = resting.remove().netId();
    allocators[NetId.connectionId(netId) - connectionId].free(netId);
  }
}

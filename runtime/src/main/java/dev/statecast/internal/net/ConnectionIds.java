package dev.statecast.internal.net;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.NetIds;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/** The connection ids of a world's peers. They are given in turn, so a freed one is reused late. */
public final class ConnectionIds {
  private final Environment env;
  private final Actors actors;
  private final NetIds netIds;
  private final Peers peers;
  private final BitSet connected = new BitSet();

  /** For each freed id under which a peer had spawned, when it may be given again. */
  private final Map<Integer, Long> restsUntil = new HashMap<>();

  private int last = 1;

  /** Which ids are other servers' own, and which of the rest this world may give out. */
  private IntPredicate isReserved = id -> false;

  private IntPredicate mayAssign = id -> true;

  public ConnectionIds(Environment env, Actors actors, NetIds netIds, Peers peers) {
    this.env = env;
    this.actors = actors;
    this.netIds = netIds;
    this.peers = peers;
  }

  /** Has this world share the connection ids with other servers. */
  public void share(IntPredicate ofServers, IntPredicate ownShare) {
    isReserved = ofServers;
    mayAssign = ownShare;
  }

  /** Takes the ids that a peer has, or returns false if one is this world's or another peer's. */
  boolean claim(int first, int count) {
    for (int id = first; id < first + count; id++) {
      if (isInUse(id) || isReserved.test(id)) {
        return false;
      }
    }
    connected.set(first, first + count);
    return true;
  }

  /** An id for a peer that has none, or 0 if all are taken. Id 1 is left to worlds that default. */
  int assign() {
    int round = NetId.MAX_CONNECTION_ID - 1;
    for (int tries = 0; tries < 2 * round; tries++) {
      last = last == NetId.MAX_CONNECTION_ID ? 2 : last + 1;
      // A second round takes resting ids, or a client that logs in over and over would use all up.
      boolean rests = tries < round && restsUntil.getOrDefault(last, Long.MIN_VALUE) > env.nowNanos;
      if (!rests && isFree(last) && claim(last, 1)) {
        return last;
      }
    }
    return 0;
  }

  boolean isFree(int id) {
    return !actors.hasPrefix(id) && !isInUse(id) && mayAssign.test(id);
  }

  /** Takes the id that a server gives this world as it reconnects, or closes the connection. */
  boolean takeAssigned(Peer peer, int id) {
    int ours = netIds.connectionId();
    if (id == ours) {
      return true;
    } else if (netIds.isUncommitted() && peers.open().isEmpty()) {
      netIds.setConnectionId(id);
      return true;
    }
    String why = "connection id " + ours + " is taken, and this world still uses it";
    peer.abort(
        CloseCause.INCOMPATIBLE,
        "cannot join anew: " + why + "; despawn its own actors and connect again");
    return false;
  }

  /** Gives a peer the ids that it names, or closes it if one is taken. */
  boolean claimFor(Peer peer, int id, int count) {
    if ((peer.dialled || !actors.hasPrefix(id)) && claim(id, count)) {
      peer.idCount = count;
      peer.id = id;
      return true;
    }
    String hint =
        "a world that spawns before it connects needs its own, from WorldOptions.withConnectionId";
    peer.abort(CloseCause.INCOMPATIBLE, "connection id " + id + " is already in use; " + hint);
    return false;
  }

  /** Whether the id is this world's or a peer's. */
  public boolean isInUse(int id) {
    return netIds.isOwnPrefix(id) || connected.get(id);
  }

  public boolean isConnected(int id) {
    return connected.get(id);
  }

  void release(Peer peer) {
    connected.clear(peer.id, peer.id + peer.idCount);
    if (peer.hasSpawned) {
      // A slow subscriber may still hold references to its actors.
      rest(peer.id);
    }
  }

  /** Keeps an id from being assigned until the horizon has passed. */
  public void rest(int id) {
    restsUntil.put(id, env.nowNanos + env.limits.horizon().toNanos());
  }
}

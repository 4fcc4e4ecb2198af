package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.wire.WireReader;
import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Keeps a NetId taken at the server that gave it out, for as long as its actor lives at another.
 */
final class ForeignIds {
  private final Engine engine;
  private final Membership cluster;

  /** The counters of this server's NetIds whose actors are elsewhere. */
  private final BitSet abroad = new BitSet();

  ForeignIds(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  void setAbroad(int netId, boolean isAbroad) {
    if (NetId.connectionId(netId) == cluster.id) {
      abroad.set(NetId.counter(netId), isAbroad);
      engine.netIds.reserve(netId);
    }
  }

  /** Notes the end of an actor that another server may have spawned. */
  void free(int netId) {
    Sibling origin = cluster.siblings.get(NetId.connectionId(netId));
    if (origin != null) {
      origin.freed.add(netId);
    }
  }

  void flush() {
    for (Sibling sibling : cluster.siblings.values()) {
      if (sibling.freed.size() > 0 && sibling.openPeer() != null) {
        sibling.tell(
            Note.FREED.with(
                out -> {
                  while (sibling.freed.size() > 0) {
                    out.varint(sibling.freed.removeLast());
                  }
                }));
      }
    }
  }

  /** Tells a server that has just started which of its NetIds it must not give out again. */
  void introduce(Sibling sibling) {
    Set<Integer> held = new TreeSet<>();
    if (!sibling.started) {
      engine.actors.entries().stream()
          .filter(Entry::isAtHome)
          .forEach(entry -> held.add(entry.netId));
      held.addAll(cluster.crossings.netIdsOnTheirWay());
      held.removeIf(netId -> NetId.connectionId(netId) != sibling.id);
    }
    sibling.tell(Note.HELD.with(out -> held.forEach(out::varint)));
  }

  void takeHeld(Sibling from, WireReader in) {
    while (in.hasMore()) {
      int netId = in.varint();
      if (isOurs(netId) && engine.netIds.reserve(netId)) {
        abroad.set(NetId.counter(netId));
      }
    }
    from.introduced = true;
  }

  void takeFreed(WireReader in) {
    while (in.hasMore()) {
      int netId = in.varint();
      if (isOurs(netId) && abroad.get(NetId.counter(netId))) {
        abroad.clear(NetId.counter(netId));
        engine.netIds.free(netId);
      }
    }
  }

  private boolean isOurs(int netId) {
    return NetId.connectionId(netId) == cluster.id && NetId.counter(netId) != 0;
  }
}

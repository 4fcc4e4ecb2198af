package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a NetId taken at the server that gave it out, for as long as its actor lives at another.
 *
 * <p>A server that has not heard from every sibling cannot know which of its NetIds are in use. It
 * gives out ones far from where its past began to count, and renumbers an actor whose NetId turns
 * out to be taken.
 */
final class ForeignIds {
  private final Engine engine;
  private final Membership cluster;

  /** The counters of this server's NetIds whose actors are elsewhere. */
  private final BitSet abroad = new BitSet();

  /** The counters that were given out before every sibling had been heard from. */
  private final BitSet guessed = new BitSet();

  /** The own actors that have the NetId of an older one elsewhere. */
  private final List<Entry> clashing = new ArrayList<>();

  private int lastGuess;
  private int unheard;

  ForeignIds(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
    unheard = cluster.siblings.size();
    lastGuess = NetId.MAX_COUNTER / 4 + (int) ((cluster.life >>> 1) % (NetId.MAX_COUNTER / 2));
  }

  void setAbroad(int netId, boolean isAbroad) {
    if (NetId.connectionId(netId) == cluster.id) {
      abroad.set(NetId.counter(netId), isAbroad);
      engine.netIds.reserve(netId);
    }
  }

  /** The giver may not have told the NetId's origin of it, if those two had no link. */
  void arrived(int netId, @Nullable Sibling from) {
    setAbroad(netId, false);
    Sibling origin = cluster.siblings.get(NetId.connectionId(netId));
    if (origin != null && from != null && origin != from) {
      origin.tell(Note.HELD.with(out -> out.varint(netId)));
    }
  }

  boolean mustGuess() {
    return unheard > 0;
  }

  /** Whether a NetId is this server's, and is known to have no actor here or anywhere else. */
  boolean hasEnded(int netId) {
    return isOurs(netId)
        && !mustGuess()
        && engine.actors.entry(netId) == null
        && !abroad.get(NetId.counter(netId));
  }

  /** Reserves a NetId. There must be a free one. */
  int guess() {
    do {
      lastGuess = lastGuess % NetId.MAX_COUNTER + 1;
    } while (!engine.netIds.reserve(NetId.of(cluster.id, lastGuess)));
    guessed.set(lastGuess);
    return NetId.of(cluster.id, lastGuess);
  }

  void resolveClashes() {
    for (int i = 0; i < clashing.size(); i++) {
      Entry entry = clashing.get(i);
      if (entry.isPresent() && entry.lent) {
        // Its borrower knows it by this NetId.
        continue;
      }
      engine.components.released.end(entry);
      if (entry.isPresent() && entry.replica == null) {
        engine.warnings.add("an actor got a new NetId, as another server had its old one");
        renumber(entry);
      }
      engine.netIds.retake(entry.netId);
      abroad.set(NetId.counter(entry.netId));
    }
    clashing.removeIf(entry -> !(entry.isPresent() && entry.lent));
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
      held.addAll(engine.absentReferences.netIds());
      held.removeIf(netId -> NetId.connectionId(netId) != sibling.id);
    }
    sibling.tell(Note.HELD.with(out -> held.forEach(out::varint)));
  }

  void takeHeld(Sibling from, WireReader in) {
    while (in.hasMore()) {
      int netId = in.varint();
      if (!isOurs(netId)) {
        continue;
      }
      Entry own = engine.actors.entry(netId);
      if (own == null || !own.isAtHome()) {
        if (engine.netIds.reserve(netId) || (!from.introduced && engine.netIds.retake(netId))) {
          abroad.set(NetId.counter(netId));
        }
      } else if (!from.introduced && guessed.get(NetId.counter(netId))) {
        clashing.add(own);
      }
    }
    unheard -= from.introduced ? 0 : 1;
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

  private void renumber(Entry old) {
    Placement placement = Placement.of(engine, old);
    Peer owner = old.owner();
    FirstValues firstValues = new FirstValues(engine, old);
    Entry entry = engine.authority.renumber(old);
    firstValues.restore();
    engine.dormancy.setDormant(entry.actor(), old.dormant);
    if (entry.parent() == null) {
      engine.authority.setOwner(entry, owner);
      if (placement == null) {
        engine.channels.add(entry, engine.channels.global);
      } else {
        placement.apply(engine, entry);
      }
    }
  }

  private boolean isOurs(int netId) {
    return NetId.connectionId(netId) == cluster.id && NetId.counter(netId) != 0;
  }
}

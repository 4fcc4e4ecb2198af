package dev.statecast.internal.cluster;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a NetId taken at the server that gave it out, for as long as its actor lives at another.
 *
 * <p>A server that has not heard from every sibling cannot know which of its NetIds are in use. It
 * gives out ones far from where its past began to count, and renumbers an actor whose NetId turns
 * out to be taken.
 */
final class ForeignIds implements NetIds.Coordinator {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final NetIds netIds;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final FirstValues firstValues;
  private final Authority authority;
  private final Components components;
  private final Placements placements;
  private final Roster roster;

  /** The counters of this server's NetIds whose actors are elsewhere. */
  private final BitSet abroad = new BitSet();

  /** The counters that were given out before every sibling had been heard from. */
  private final BitSet guessed = new BitSet();

  /** The own actors that have the NetId of an older one elsewhere. */
  private final List<ActorRecord> clashing = new ArrayList<>();

  private int lastGuess;
  private int unheard;

  ForeignIds(
      Environment env,
      Actors actors,
      Channels channels,
      NetIds netIds,
      Dormancy dormancy,
      AbsentReferences absentReferences,
      FirstValues firstValues,
      Authority authority,
      Components components,
      Placements placements,
      Roster roster) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.netIds = netIds;
    this.dormancy = dormancy;
    this.absentReferences = absentReferences;
    this.firstValues = firstValues;
    this.authority = authority;
    this.components = components;
    this.placements = placements;
    this.roster = roster;
    unheard = roster.others.size();
    lastGuess =
        NetId.MAX_COUNTER / 4 + (int) ((roster.incarnation >>> 1) % (NetId.MAX_COUNTER / 2));
  }

  void setAbroad(int netId, boolean isAbroad) {
    if (NetId.connectionId(netId) == roster.id) {
      abroad.set(NetId.counter(netId), isAbroad);
      netIds.reserve(netId);
    }
  }

  /** The giver may not have told the NetId's origin of it, if those two had no link. */
  void arrived(int netId, @Nullable ClusterServer from) {
    setAbroad(netId, false);
    ClusterServer origin = roster.others.get(NetId.connectionId(netId));
    if (origin != null && from != null && origin != from) {
      origin.tell(ClusterMessage.HELD, out -> out.varint(netId));
    }
  }

  private boolean mustGuess() {
    return unheard > 0;
  }

  /** Whether a NetId is this server's, and is known to have no actor here or anywhere else. */
  boolean hasEnded(int netId) {
    return isOurs(netId)
        && !mustGuess()
        && actors.record(netId) == null
        && !abroad.get(NetId.counter(netId));
  }

  @Override
  public int allocate() {
    if (!roster.isReady) {
      throw new IllegalStateException(
          "this server does not know yet which NetIds are free; tick until Cluster.isReady()");
    } else if (!mustGuess()) {
      return NetId.NONE;
    }
    do {
      lastGuess = lastGuess % NetId.MAX_COUNTER + 1;
    } while (!netIds.reserve(NetId.of(roster.id, lastGuess)));
    guessed.set(lastGuess);
    return NetId.of(roster.id, lastGuess);
  }

  void resolveClashes() {
    for (int i = 0; i < clashing.size(); i++) {
      ActorRecord record = clashing.get(i);
      if (record.isPresent() && record.isDelegated) {
        // Its borrower knows it by this NetId.
        continue;
      }
      components.released.end(record);
      if (record.isPresent() && record.replica == null) {
        env.warnings.add("an actor got a new NetId, as another server had its old one");
        renumber(record);
      }
      netIds.retake(record.netId);
      abroad.set(NetId.counter(record.netId));
    }
    clashing.removeIf(record -> !(record.isPresent() && record.isDelegated));
  }

  @Override
  public void freeForeign(int netId) {
    ClusterServer origin = roster.others.get(NetId.connectionId(netId));
    if (origin != null) {
      origin.freed.add(netId);
    }
  }

  void flush() {
    for (ClusterServer server : roster.others.values()) {
      if (server.freed.size() > 0 && server.openPeer() != null) {
        server.tell(
            ClusterMessage.FREED,
            out -> {
              while (server.freed.size() > 0) {
                out.varint(server.freed.removeLast());
              }
            });
      }
    }
  }

  /** Tells a server that has just started which of its NetIds it must not give out again. */
  void introduce(ClusterServer server, Supplier<Set<Integer>> onTheirWay) {
    Set<Integer> held = new TreeSet<>();
    if (!server.started) {
      actors.records().stream()
          .filter(ActorRecord::isAtHome)
          .forEach(record -> held.add(record.netId));
      held.addAll(onTheirWay.get());
      held.addAll(absentReferences.netIds());
      held.removeIf(netId -> NetId.connectionId(netId) != server.id);
    }
    server.tell(ClusterMessage.HELD, out -> held.forEach(out::varint));
  }

  void takeHeld(ClusterServer from, WireReader in) {
    while (in.hasMore()) {
      int netId = in.varint();
      if (!isOurs(netId)) {
        continue;
      }
      ActorRecord own = actors.record(netId);
      if (own == null || !own.isAtHome()) {
        if (netIds.reserve(netId) || (!from.introduced && netIds.retake(netId))) {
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
        netIds.free(netId);
      }
    }
  }

  private void renumber(ActorRecord old) {
    Placement placement = placements.of(old);
    Remote owner = old.owner();
    Runnable restoreFirstValues = firstValues.copy(old);
    ActorRecord record = authority.renumber(old);
    restoreFirstValues.run();
    dormancy.setDormant(record.actor(), old.dormant);
    if (record.parent() == null) {
      authority.setOwner(record, owner);
      if (placement == null) {
        channels.add(record, channels.global);
      } else {
        placements.apply(placement, record);
      }
    }
  }

  private boolean isOurs(int netId) {
    return NetId.connectionId(netId) == roster.id && NetId.counter(netId) != 0;
  }
}

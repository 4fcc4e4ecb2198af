package dev.statecast.internal.cluster;

import dev.statecast.NetId;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.NetIds;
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
 * <p>A server that has not heard from all the others cannot know which NetIds its predecessor left
 * in use. It then guesses ones far from where a server starts to count, and mends any clash later.
 */
final class ForeignIds implements NetIds.Coordinator {
  private final Actors actors;
  private final NetIds netIds;
  private final AbsentReferences absentReferences;
  private final Roster roster;
  private final NetIdClashes clashes;

  /** The counters of this server's NetIds whose actors are on other servers. */
  private final BitSet away = new BitSet();

  /** The counters that were given out before every other server had been heard from. */
  private final BitSet guessed = new BitSet();

  /** The own actors that have the NetId of an older one elsewhere. */
  private final List<ActorRecord> clashing = new ArrayList<>();

  private int lastGuess;
  private int unheardServers;

  ForeignIds(
      Actors actors,
      NetIds netIds,
      AbsentReferences absentReferences,
      Roster roster,
      NetIdClashes clashes) {
    this.actors = actors;
    this.netIds = netIds;
    this.absentReferences = absentReferences;
    this.roster = roster;
    this.clashes = clashes;
    unheardServers = roster.others.size();
    lastGuess =
        NetId.MAX_COUNTER / 4 + (int) ((roster.incarnation >>> 1) % (NetId.MAX_COUNTER / 2));
  }

  void setAway(int netId, boolean isAway) {
    if (NetId.connectionId(netId) == roster.id) {
      away.set(NetId.counter(netId), isAway);
      netIds.reserve(netId);
    }
  }

  /** Tells the NetId's origin that it is in use, since the giver may have had no link to that. */
  void arrived(int netId, @Nullable ClusterServer giver) {
    setAway(netId, false);
    ClusterServer origin = roster.others.get(NetId.connectionId(netId));
    if (origin != null && giver != null && origin != giver) {
      origin.tell(ClusterMessage.HELD, out -> out.varint(netId));
    }
  }

  /** Whether a NetId is this server's, and is known to have no actor here or anywhere else. */
  boolean hasEnded(int netId) {
    return isOurs(netId)
        && unheardServers == 0
        && actors.record(netId) == null
        && !away.get(NetId.counter(netId));
  }

  @Override
  public int allocate() {
    if (!roster.isReady) {
      throw new IllegalStateException(
          "this server does not know yet which NetIds are free; tick until Cluster.isReady()");
    } else if (unheardServers == 0) {
      return NetId.NONE;
    }
    do {
      lastGuess = lastGuess % NetId.MAX_COUNTER + 1;
    } while (!netIds.reserve(NetId.of(roster.id, lastGuess)));
    guessed.set(lastGuess);
    return NetId.of(roster.id, lastGuess);
  }

  @Override
  public void freeForeign(int netId) {
    ClusterServer origin = roster.others.get(NetId.connectionId(netId));
    if (origin != null) {
      origin.freed.add(netId);
    }
  }

  /** A lent actor has to wait, since its borrower knows it by its NetId. */
  void resolveClashes() {
    for (int i = 0; i < clashing.size(); i++) {
      ActorRecord record = clashing.get(i);
      if (!(record.isPresent() && record.isDelegated)) {
        clashes.renumber(record);
        netIds.retake(record.netId);
        away.set(NetId.counter(record.netId));
      }
    }
    clashing.removeIf(record -> !(record.isPresent() && record.isDelegated));
  }

  /** Tells a server that has just started which of its NetIds it must not give out again. */
  void introduce(ClusterServer server) {
    Set<Integer> held = new TreeSet<>();
    if (!server.hasStarted) {
      actors.records().stream().filter(ActorRecord::isAtHome).forEach(each -> held.add(each.netId));
      held.addAll(absentReferences.netIds());
      held.addAll(roster.forwards.netIds());
      roster.orphans.forEach(payload -> held.addAll(payload.netIds()));
      for (ClusterServer taker : roster.others.values()) {
        taker.unconfirmed.forEach(payload -> held.addAll(payload.netIds()));
      }
      held.removeIf(netId -> NetId.connectionId(netId) != server.id);
    }
    server.tell(ClusterMessage.HELD, out -> held.forEach(out::varint));
  }

  void takeHeld(ClusterServer from, WireReader in) {
    boolean isFirst = !from.isIntroduced;
    while (in.hasMore()) {
      int netId = in.varint();
      ActorRecord own = actors.record(netId);
      if (own == null || !own.isAtHome()) {
        if (isOurs(netId) && (netIds.reserve(netId) || (isFirst && netIds.retake(netId)))) {
          away.set(NetId.counter(netId));
        }
      } else if (isOurs(netId) && isFirst && guessed.get(NetId.counter(netId))) {
        clashing.add(own);
      }
    }
    unheardServers -= isFirst ? 1 : 0;
    from.isIntroduced = true;
  }

  void takeFreed(WireReader in) {
    while (in.hasMore()) {
      int netId = in.varint();
      if (isOurs(netId) && away.get(NetId.counter(netId))) {
        away.clear(NetId.counter(netId));
        netIds.free(netId);
      }
    }
  }

  private boolean isOurs(int netId) {
    return NetId.connectionId(netId) == roster.id && NetId.counter(netId) != 0;
  }
}

package dev.statecast.internal.cluster;

import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.LinkGroup;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.WireReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a client or a server of a cluster knows of one link to a server. */
final class ServerLink {
  private static final Attachments.Key<ServerLink> KEY = new Attachments.Key<>();

  final int id;

  /**
   * The server's logical clock in its last frame. A migration's epoch is above every clock at which
   * the giver had the actor, and below every one at which the taker has it.
   */
  long clock;

  /** By giver, the epoch of the last payload that the server has taken. */
  private final Map<Integer, Long> taken = new HashMap<>();

  private final @Nullable LinkGroup group;
  private final @Nullable ClusterServer server;

  /** A client gives the group, and a server gives the other server. */
  ServerLink(int id, @Nullable LinkGroup group, @Nullable ClusterServer server) {
    this.id = id;
    this.group = group;
    this.server = server;
  }

  static @Nullable ServerLink of(Remote peer) {
    return peer.get(KEY);
  }

  static ServerLink require(Remote peer) {
    return Objects.requireNonNull(of(peer));
  }

  /** The server that a peer is a link to, if this world is another server of its cluster. */
  static @Nullable ClusterServer serverOf(Remote peer) {
    ServerLink link = of(peer);
    return link == null ? null : link.server;
  }

  void attachTo(Peer peer) {
    peer.set(KEY, this);
    peer.sharesActors = true;
    peer.isPartner = server != null;
    peer.group = group;
    peer.expectedId = id;
  }

  long takenFrom(int giver) {
    return taken.getOrDefault(giver, 0L);
  }

  /** Reads what {@link Roster#sendClock} writes. The roster is null on a client. */
  void readClock(WireReader in, @Nullable Roster roster) {
    clock = in.varint64();
    while (in.hasMore()) {
      taken.put(in.varint(), in.varint64());
      ServerSet.checkCount(taken.size(), "marks of");
    }
    if (roster != null && server != null) {
      roster.clock = Math.max(roster.clock, clock);
      server.confirm(takenFrom(roster.id));
    }
  }
}

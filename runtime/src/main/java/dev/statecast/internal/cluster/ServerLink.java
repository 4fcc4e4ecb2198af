package dev.statecast.internal.cluster;

import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.LinkGroup;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A peer that is a server of a cluster, as a client or another server knows it. */
final class ServerLink {
  private static final Attachments.Key<ServerLink> KEY = new Attachments.Key<>();

  final int id;

  /** Of these two, one is set: the first on a client, the second on a server. */
  private final @Nullable LinkGroup group;

  final @Nullable ClusterServer server;

  /**
   * Its logical clock in its last frame. A handover's epoch is above every clock at which the giver
   * had the actor, and below every one at which the taker has it.
   */
  long clock;

  /** By giver, the epoch of the last parcel that it has taken. */
  final Map<Integer, Long> taken = new HashMap<>();

  /** This server's clock in the last marks that it has sent over the link. */
  long clockSent;

  ServerLink(int id, @Nullable LinkGroup group, @Nullable ClusterServer server) {
    this.id = id;
    this.group = group;
    this.server = server;
  }

  static @Nullable ServerLink of(Remote peer) {
    return peer.get(KEY);
  }

  /** The server that a peer is a link to, if this world is another server of its cluster. */
  static @Nullable ClusterServer serverOf(Remote peer) {
    ServerLink serverLink = of(peer);
    return serverLink == null ? null : serverLink.server;
  }

  void attachTo(Peer peer) {
    peer.set(KEY, this);
    peer.sharesActors = true;
    peer.isPartner = server != null;
    peer.group = group;
    peer.expectedId = id;
  }

  void readMarks(WireReader in) {
    clock = in.varint64();
    while (in.hasMore()) {
      taken.put(in.varint(), in.varint64());
      if (taken.size() > ServerSet.MAX_SERVERS) {
        throw new MalformedException("marks of more than " + ServerSet.MAX_SERVERS + " servers");
      }
    }
  }
}

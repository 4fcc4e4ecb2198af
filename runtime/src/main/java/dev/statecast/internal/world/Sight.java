package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.Tags;
import dev.statecast.spi.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the testkit who is meant to see what. It gives away no stored value. */
public final class Sight {
  private Sight() {}

  /** The link under a connection. */
  public static Link link(Connection connection) {
    return ((Peer) connection).session.link;
  }

  /** Every open link, also those of a cluster, which the game is not told of. */
  public static List<Connection> links(Engine engine) {
    return List.copyOf(engine.network.openPeers());
  }

  /**
   * Whether the actor is a replica from another server of the cluster, which may have been its own.
   */
  public static boolean isFromSibling(Entry entry) {
    return entry.isFromSibling();
  }

  /** Whether the actor has come from another server, where its first send was. */
  public static boolean hasCrossed(Entry entry) {
    return entry.journey() != null && entry.journey().arrivedNanos != 0;
  }

  /** Whether the world still waits for the other servers of its cluster. */
  public static boolean isJoining(Engine engine) {
    return engine.cluster != null && !engine.cluster.isReady();
  }

  /** The connections with which a world is trying to join anew. */
  public static List<Connection> rejoining(Engine engine) {
    List<Connection> found = new ArrayList<>();
    for (Peer peer : engine.network.peers) {
      if (peer.rejoin != null && peer.closeReason() == null) {
        found.add(peer);
      }
    }
    return found;
  }

  /** Whether a message is a frame with no tick. Those go on for ever, and carry no state. */
  public static boolean isHeartbeat(byte[] message) {
    return message.length > 0 && message[0] == Tags.of(FrameField.TIME, Tags.VARINT);
  }

  /** Whether the connection is meant to have the actor. */
  public static boolean sees(Connection connection, Entry entry) {
    return isLoan(connection, entry)
        || ((Peer) connection).engine.screen.shows((Peer) connection, entry);
  }

  /** Whether the connection has handed the actor to this world, and so is sent all of it. */
  public static boolean isLoan(Connection connection, Entry entry) {
    return connection.equals(entry.lender());
  }

  /** Whether an own actor has null in place of references to actors that are elsewhere. */
  public static boolean missesReferences(Entry entry) {
    return !entry.partials().isEmpty();
  }

  /** Whether a replica has gone out of the sight of a world that keeps its references to it. */
  public static boolean livesElsewhere(Engine engine, Entry entry) {
    return engine.cluster != null && entry.isOutOfSight();
  }

  /** Whether there is a change or a call that the connection has not been sent. */
  public static boolean isBehind(Connection connection) {
    Peer peer = (Peer) connection;
    return peer.session.isSuspended()
        || !peer.engine.outbox.isEmpty()
        || peer.calls.bytes() > 0
        || peer.throttle.pausesReading()
        || !peer.spawns.isEmpty()
        || (peer.budget != null && !peer.takesFrame && (peer.filter != null || hidesSome(peer)))
        || peer.subscriptions.stream()
            .anyMatch(
                each ->
                    each.ending
                        || each.backfill != null
                        || each.channel.changedStamp > each.valuesSince);
  }

  private static boolean hidesSome(Peer peer) {
    return peer.subscriptions.stream().anyMatch(each -> each.hidden != null);
  }

  /** The connection that a replica comes from; null for a world's own actor. */
  public static @Nullable Connection upstream(Entry entry) {
    return entry.replica == null ? null : entry.replica.upstream;
  }

  /** Whether the actor has been through no send yet. */
  public static boolean isNew(Entry entry) {
    return entry.stage == Entry.Stage.NEW;
  }
}

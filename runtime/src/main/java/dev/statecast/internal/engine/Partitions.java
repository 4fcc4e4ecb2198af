package dev.statecast.internal.engine;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.loan.Loans;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens and closes a world's {@linkplain Partition partitions}, and moves connections in and out.
 */
public final class Partitions {
  private final Environment env;
  private final Channels channels;
  private final Peers peers;
  private final Authority authority;
  private final ChannelDirectory directory;
  private final Grids grids;
  private final Loans loans;
  private final Sender sender;

  /** Throws if the world cannot have partitions. */
  public Partitions(Engine engine, String purpose) {
    env = engine.open().env;
    channels = engine.channels;
    peers = engine.peers;
    authority = engine.authority;
    directory = engine.directory;
    grids = engine.grids;
    loans = engine.loans;
    sender = engine.sender;
    env.checkReplicates(purpose);
    if (engine.cluster != null) {
      throw new IllegalStateException("a server of a cluster cannot have " + purpose);
    }
  }

  public void open(Partition partition) {
    env.checkNotDiffing();
    env.partitions.add(partition);
  }

  public @Nullable Partition of(Connection connection) {
    return peers.requireOwn(connection).partition;
  }

  /** Puts in a connection that is in none, and shows it the partition's global channel. */
  public void admit(Connection connection, Partition partition) {
    Peer peer = peers.requireOpen(connection);
    peer.partition = partition;
    Peers.in(partition).add(peer);
    channels.subscribe(peer, channels.global(partition));
  }

  /** Shows a connection a channel of a public partition, and answers it once that has been sent. */
  public void subscribe(Connection connection, Channel channel, Runnable answer) {
    Peer peer = peers.requireOpen(connection);
    directory.answerOnceSent(
        peer, channels.subscribe(peer, directory.requireOpen(channel)), answer);
  }

  /** Takes a connection out. What it has there ends as if it had closed. */
  public void release(Connection connection, Partition partition) {
    Peer peer = peers.requireOwn(connection);
    Peers.in(partition).remove(peer);
    peer.partition = null;
    boolean keeps = peer.keepsPartitionActors;
    peer.keepsPartitionActors = false;
    if (peer.partitionFilter != null) {
      peer.partitionFilter = null;
      peer.filterStamp = env.context.stamp;
    }
    for (NamedChannel channel : List.copyOf(directory.in(partition).values())) {
      if (peer.equals(channel.owner()) && keeps) {
        channel.setOwner(null);
      } else if (peer.equals(channel.owner())) {
        channel.close();
      }
    }
    grids.in(partition).values().forEach(grid -> grid.unview(peer));
    peer.subscriptions.stream()
        .filter(each -> each.channel.partition == partition)
        .forEach(Subscription::end);
    for (ActorRecord root : List.copyOf(peer.ownedRoots)) {
      if (root.partition() == partition && (keeps || !root.isAtHome())) {
        authority.setOwner(root, null);
      } else if (root.partition() == partition) {
        authority.despawn(root);
      }
    }
    if (peer.replicaCount + peer.delegatedCount > 0) {
      stopWriting(peer, partition);
    }
  }

  /**
   * Has the next send bring each connection all changes, whatever its interval, budget and link.
   */
  public void flush(Partition partition) {
    for (Peer peer : Peers.in(partition)) {
      peer.needsSureFrame = true;
      peer.subscriptions.stream()
          .filter(each -> each.channel.partition == partition)
          .forEach(Subscription::force);
    }
  }

  /** Sends every connection all changes now, since the world closes and has no next send. */
  public void flushBeforeClosing() {
    sender.sendLastFrames(peers.all);
  }

  /** Ends its actors, channels and grids. Its connections must have been released. */
  public void close(Partition partition) {
    for (ActorRecord root : rootsIn(partition)) {
      if (root.isPresent() && root.hasActor()) {
        authority.despawn(root);
      }
    }
    List.copyOf(grids.in(partition).values()).forEach(CellGrid::close);
    List.copyOf(directory.in(partition).values()).forEach(NamedChannel::end);
    partition.isClosed = true;
    env.partitions.remove(partition);
  }

  /** What a peer was lent comes back, and what it has spawned goes out with it. */
  private void stopWriting(Peer peer, Partition partition) {
    for (ActorRecord root : rootsIn(partition)) {
      if (root.isDelegatedTo(peer)) {
        loans.revoke(root);
      } else if (root.source() == peer && root.isPresent()) {
        authority.setOwner(root, null);
        for (ChannelSlot slot = root.slots; slot != null; slot = slot.next) {
          if (slot.channel.isShared()) {
            channels.remove(root, slot.channel);
          }
        }
        root.family().forEach(record -> Actors.setPartition(record, null));
      }
    }
  }

  private static List<ActorRecord> rootsIn(Partition partition) {
    List<ActorRecord> roots = new ArrayList<>(Actors.in(partition));
    roots.removeIf(record -> record.parent() != null);
    return roots;
  }
}

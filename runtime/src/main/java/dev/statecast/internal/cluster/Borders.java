package dev.statecast.internal.cluster;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows each sibling the cells near its regions, and finds the actors that have entered one. */
final class Borders {
  /** The own actors that have entered another server's region. */
  final Set<ActorRecord> wanted = new LinkedHashSet<>();

  private final Channels channels;
  private final Grids grids;
  private final Roster roster;
  private final RetryTimer sweeps;

  Borders(Environment env, Channels channels, Grids grids, Roster roster) {
    this.channels = channels;
    this.grids = grids;
    this.roster = roster;
    sweeps = new RetryTimer(env, Duration.ofSeconds(1));
  }

  void watch(ClusterServer server, Peer peer) {
    server.watches = true;
    server.started = true;
    channels.subscribe(peer, channels.global);
    for (CellGrid grid : grids.all()) {
      grid.cells().forEach(cell -> show(server, cell));
    }
  }

  /** An actor has entered a cell, which it does only once it is a margin past the border. */
  void entered(ActorRecord root, Cell cell) {
    for (ClusterServer server : roster.others.values()) {
      show(server, cell);
    }
    if (destinationOf(root) != null) {
      wanted.add(root);
    }
  }

  /** The sibling in whose region an actor is, if it is one that can go there. */
  @Nullable ClusterServer destinationOf(ActorRecord record) {
    Cell cell = Cell.of(record);
    return cell == null || record.parent() != null || record.source() != null
        ? null
        : roster.others.get(roster.regionMap.serverOf(cell.grid, cell.column, cell.row));
  }

  void maintain() {
    if (sweeps.tryNow()) {
      grids.all().forEach(grid -> grid.cells().forEach(this::findStranded));
      leaveEmptyCells();
    }
  }

  /** An actor may become free to go without moving, as when a loan ends or it is set loose. */
  private void findStranded(Cell cell) {
    if (roster.others.containsKey(roster.regionMap.serverOf(cell.grid, cell.column, cell.row))) {
      for (ActorRecord record : cell.channel.occupants()) {
        if (destinationOf(record) != null) {
          wanted.add(record);
        }
      }
    }
  }

  /** So that they can be forgotten. */
  private void leaveEmptyCells() {
    for (ClusterServer server : roster.others.values()) {
      Peer peer = server.openPeer();
      for (int i = 0; peer != null && i < peer.subscriptions.size(); i++) {
        Subscription subscription = peer.subscriptions.get(i);
        subscription.ending |=
            subscription.channel.origin instanceof Cell && subscription.channel.isEmpty();
      }
    }
  }

  private void show(ClusterServer server, Cell cell) {
    Peer peer = server.openPeer();
    if (peer != null && server.watches && roster.regionMap.sees(server.id, cell)) {
      channels.subscribe(peer, cell.channel);
    }
  }
}

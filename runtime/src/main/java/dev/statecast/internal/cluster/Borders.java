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

/** Sends each other server the cells near its regions, and finds the actors that are in one. */
final class Borders implements Grids.Listener {
  /** The own actors that have entered another server's region, and are to migrate. */
  final Set<ActorRecord> migrants = new LinkedHashSet<>();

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

  void takeWatch(ClusterServer server, Peer peer) {
    server.watches = true;
    server.hasStarted = true;
    channels.subscribe(peer, channels.global);
    grids.all().forEach(grid -> grid.cells().forEach(cell -> show(server, cell)));
  }

  @Override
  public void entered(ActorRecord root, Cell cell) {
    for (ClusterServer server : roster.others.values()) {
      show(server, cell);
    }
    addIfMigrant(root);
  }

  /** The other server in whose region an actor is; null if there is none or it cannot migrate. */
  @Nullable ClusterServer destinationOf(ActorRecord record) {
    Cell cell = Cell.of(record);
    return cell == null || record.parent() != null || record.source() != null
        ? null
        : serverOf(cell);
  }

  void maintain() {
    if (!sweeps.tryNow()) {
      return;
    }
    // An actor may become free to migrate without moving, as when a loan ends or it is set loose.
    for (CellGrid grid : grids.all()) {
      for (Cell cell : grid.cells()) {
        if (serverOf(cell) != null) {
          cell.channel().occupants().forEach(this::addIfMigrant);
        }
      }
    }
    // An empty cell is forgotten only once nobody subscribes to it.
    for (ClusterServer server : roster.others.values()) {
      Peer peer = server.openPeer();
      for (int i = 0; peer != null && i < peer.subscriptions.size(); i++) {
        Subscription each = peer.subscriptions.get(i);
        if (each.channel.origin instanceof Cell && each.channel.isEmpty()) {
          each.end();
        }
      }
    }
  }

  private void addIfMigrant(ActorRecord record) {
    if (destinationOf(record) != null) {
      migrants.add(record);
    }
  }

  private @Nullable ClusterServer serverOf(Cell cell) {
    return roster.others.get(roster.regionMap.serverOf(cell.grid(), cell.column(), cell.row()));
  }

  private void show(ClusterServer server, Cell cell) {
    Peer peer = server.openPeer();
    if (peer != null && server.watches && roster.regionMap.sees(server.id, cell)) {
      channels.subscribe(peer, cell.channel());
    }
  }
}

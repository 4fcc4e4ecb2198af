package dev.statecast.internal.world;

import org.jspecify.annotations.Nullable;

/** Shows each sibling the cells near its regions, and finds the actors that have entered one. */
final class Borders {
  private static final long SWEEP_NANOS = 1_000_000_000;

  private final Engine engine;
  private final Membership cluster;
  private long nextSweepNanos;

  Borders(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  void watch(Sibling sibling, Peer peer) {
    sibling.watches = true;
    sibling.started = true;
    engine.channels.subscribe(peer, engine.channels.global);
    for (CellGrid grid : engine.directory.grids()) {
      grid.cells().forEach(cell -> show(sibling, cell));
    }
  }

  /** An actor has entered a cell, which it does only once it is a margin past the border. */
  void entered(Entry root, Cell cell) {
    for (Sibling sibling : cluster.siblings.values()) {
      show(sibling, cell);
    }
    if (destinationOf(root) != null) {
      cluster.crossings.want(root);
    }
  }

  /** The sibling in whose region an actor is, if it is one that can go there. */
  @Nullable Sibling destinationOf(Entry entry) {
    Cell cell = Cell.of(entry);
    return cell == null || entry.parent() != null || entry.source() != null
        ? null
        : cluster.siblings.get(cluster.atlas.serverOf(cell.grid, cell.column, cell.row));
  }

  void maintain() {
    if (engine.nowNanos < nextSweepNanos) {
      return;
    }
    nextSweepNanos = engine.nowNanos + SWEEP_NANOS;
    engine.directory.grids().forEach(grid -> grid.cells().forEach(this::findStranded));
    leaveEmptyCells();
  }

  /** An actor may become free to go without moving, as when a loan ends or it is set loose. */
  private void findStranded(Cell cell) {
    if (cluster.siblings.containsKey(cluster.atlas.serverOf(cell.grid, cell.column, cell.row))) {
      for (Entry entry : cell.channel.seated()) {
        if (destinationOf(entry) != null) {
          cluster.crossings.want(entry);
        }
      }
    }
  }

  /** So that they can be forgotten. */
  private void leaveEmptyCells() {
    for (Sibling sibling : cluster.siblings.values()) {
      Peer peer = sibling.openPeer();
      for (int i = 0; peer != null && i < peer.subscriptions.size(); i++) {
        Subscription subscription = peer.subscriptions.get(i);
        subscription.ending |= subscription.channel.cell != null && subscription.channel.isEmpty();
      }
    }
  }

  private void show(Sibling sibling, Cell cell) {
    Peer peer = sibling.openPeer();
    if (peer != null && sibling.watches && cluster.atlas.sees(sibling.id, cell)) {
      engine.channels.subscribe(peer, cell.channel);
    }
  }
}

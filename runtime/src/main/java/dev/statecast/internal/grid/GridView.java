package dev.statecast.internal.grid;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One connection's subscriptions to the cells around its viewpoint. */
final class GridView {
  private final CellGrid grid;
  private final Peer peer;
  private final List<Subscription> subscriptions = new ArrayList<>();

  /** Where the cells were last chosen from. The viewpoint may be half a margin away by now. */
  private double x = Double.NaN;

  private double y;
  private double radius;

  GridView(CellGrid grid, Peer peer) {
    this.grid = grid;
    this.peer = peer;
  }

  /** Returns whether the view has moved enough to count. */
  boolean moveTo(double newX, double newY, double newRadius) {
    if (newRadius != radius || !(length(newX - x, newY - y) <= grid.margin / 2)) {
      x = newX;
      y = newY;
      radius = newRadius;
      refresh();
      return true;
    }
    return false;
  }

  void refresh() {
    // An actor may be a margin outside its cell on both axes, and the viewpoint half of one off.
    double reach = radius + 2 * grid.margin;
    for (int i = subscriptions.size() - 1; i >= 0; i--) {
      Subscription subscription = subscriptions.get(i);
      Cell cell = (Cell) Objects.requireNonNull(subscription.channel.origin);
      double distance = distanceTo(cell.column(), cell.row());
      if (distance > reach + grid.margin) {
        subscription.ending = true;
        subscriptions.set(i, subscriptions.get(subscriptions.size() - 1));
        subscriptions.remove(subscriptions.size() - 1);
      } else {
        tune(subscription, distance);
      }
    }
    int lastColumn = grid.index(x + reach);
    int firstRow = grid.index(y - reach);
    int lastRow = grid.index(y + reach);
    for (int column = grid.index(x - reach); column <= lastColumn; column++) {
      for (int row = firstRow; row <= lastRow; row++) {
        double distance = distanceTo(column, row);
        if (distance <= reach) {
          subscribe(grid.cell(column, row).channel(), distance);
        }
      }
    }
  }

  void end() {
    subscriptions.forEach(subscription -> subscription.ending = true);
  }

  private void subscribe(ChannelState channel, double distance) {
    Subscription subscription = peer.subscriptionTo(channel);
    if (subscription == null || subscription.ending) {
      subscription = grid.grids.channels.subscribe(peer, channel);
      subscriptions.add(subscription);
      tune(subscription, distance);
    }
  }

  private void tune(Subscription subscription, double distance) {
    subscription.intervalNanos = grid.intervalAt(distance);
    subscription.weight = grid.priority / (1 + distance / grid.cellSize());
  }

  private double distanceTo(int column, int row) {
    return length(grid.gap(column, x), grid.gap(row, y));
  }

  private static double length(double dx, double dy) {
    return Math.sqrt(dx * dx + dy * dy);
  }
}

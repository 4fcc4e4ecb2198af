package dev.statecast.internal.grid;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One connection's subscriptions to the cells around its viewpoint. */
final class GridView {
  private final CellGrid grid;
  private final Peer peer;
  private final List<Subscription> subscriptions = new ArrayList<>();

  /** The column and the row of each, so that a view can move with no visit to those that stay. */
  private final IntList cells = new IntList();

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
    int firstColumn = grid.index(x - reach);
    int firstRow = grid.index(y - reach);
    int width = grid.index(x + reach) - firstColumn + 1;
    int height = grid.index(y + reach) - firstRow + 1;
    BitSet viewed = grid.viewedCells;
    viewed.clear();
    for (int i = subscriptions.size() - 1; i >= 0; i--) {
      long column = (long) cells.get(2 * i) - firstColumn;
      long row = (long) cells.get(2 * i + 1) - firstRow;
      if (distanceTo(i) > reach + grid.margin) {
        remove(i);
      } else if (column >= 0 && column < width && row >= 0 && row < height) {
        viewed.set((int) (column * height + row));
      }
    }
    for (int column = 0; column < width; column++) {
      for (int row = 0; row < height; row++) {
        if (!viewed.get(column * height + row)
            && distanceTo(firstColumn + column, firstRow + row) <= reach) {
          subscribe(firstColumn + column, firstRow + row);
        }
      }
    }
    // Without either, a cell's distance makes no difference.
    if (grid.hasRings() || peer.budget != null) {
      tuneAll();
    }
  }

  void tuneAll() {
    for (int i = 0; i < subscriptions.size(); i++) {
      double distance = distanceTo(i);
      subscriptions.get(i).setIntervalNanos(grid.intervalAt(distance));
      subscriptions.get(i).weight = grid.priority / (1 + distance / grid.cellSize());
    }
  }

  void end() {
    subscriptions.forEach(Subscription::end);
  }

  private void subscribe(int column, int row) {
    subscriptions.add(grid.grids.channels.subscribe(peer, grid.cell(column, row).channel()));
    cells.add(column);
    cells.add(row);
  }

  /** The last one takes its place. */
  private void remove(int index) {
    int last = subscriptions.size() - 1;
    subscriptions.set(index, subscriptions.get(last)).end();
    subscriptions.remove(last);
    cells.set(2 * index, cells.get(2 * last));
    cells.set(2 * index + 1, cells.get(2 * last + 1));
    cells.truncate(2 * last);
  }

  private double distanceTo(int index) {
    return distanceTo(cells.get(2 * index), cells.get(2 * index + 1));
  }

  private double distanceTo(int column, int row) {
    return length(grid.gap(column, x), grid.gap(row, y));
  }

  private static double length(double dx, double dy) {
    return Math.sqrt(dx * dx + dy * dy);
  }
}

package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.internal.util.IntMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A grid: its cells, the actors' places in them, and a view for each connection. */
public final class CellGrid implements Grid {
  private static final double MAX_CELLS_FROM_ORIGIN = 1 << 30;
  private static final int MAX_RADIUS_IN_CELLS = 64;

  final Engine engine;
  double margin;
  double priority = 1;

  /** Whether only another server's game has named it, so that it ends with its last view. */
  boolean isForeign;

  /** Whether only a load has named it, so that the game may still choose its cell size. */
  boolean isRestored;

  /** Whether the game has placed an actor or a view. */
  private boolean isUsed;

  private final String name;
  private final double cellSize;
  private final IntMap<Cell> cells = new IntMap<>();

  private final Map<Peer, GridView> views = new LinkedHashMap<>();

  /** Where each ring starts, in rising order, and its interval. */
  private double[] ringStarts = {};

  private long[] ringIntervals = {};
  private final NavigableMap<Double, Long> rings = new TreeMap<>();
  private int soughtColumn;
  private int soughtRow;
  private boolean closed;

  CellGrid(Engine engine, String name, double cellSize) {
    this.engine = engine;
    this.name = name;
    this.cellSize = checkCellSize(cellSize);
    margin = Placement.GridInfo.defaultMargin(cellSize);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public double cellSize() {
    return cellSize;
  }

  @Override
  public void place(Object actor, double x, double y) {
    checkPosition(x, y);
    Entry entry = engine.families.requireRoot(actor);
    Cell old = Cell.of(entry);
    Cell here = old != null && old.grid == this ? old : null;
    // Each axis has its own margin, or a walk along a border would cross it at every new cell.
    int column = here != null && gap(here.column, x) <= margin ? here.column : index(x);
    int row = here != null && gap(here.row, y) <= margin ? here.row : index(y);
    if ((here != null && here.column == column && here.row == row) || entry.isFromSibling()) {
      return;
    }
    isUsed = true;
    Cell cell = cell(column, row);
    engine.channels.replace(
        entry, old == null ? engine.channels.global : old.channel, cell.channel);
    if (engine.cluster != null) {
      engine.cluster.borders.entered(entry, cell);
    }
  }

  @Override
  public void remove(Object actor) {
    if (contains(actor)) {
      engine.checkNotDiffing();
      Entry entry = engine.families.requireRoot(actor);
      engine.channels.remove(entry, Objects.requireNonNull(Cell.of(entry)).channel);
    }
  }

  @Override
  public boolean contains(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    Cell cell = entry == null ? null : Cell.of(entry);
    return cell != null && cell.grid == this;
  }

  @Override
  public void view(Connection connection, double x, double y, double radius) {
    checkPosition(x, y);
    if (!(radius >= 0 && radius + margin <= MAX_RADIUS_IN_CELLS * cellSize)) {
      throw new IllegalArgumentException(
          "the radius must be from 0 to "
              + MAX_RADIUS_IN_CELLS
              + " cells less the margin, not "
              + radius
              + "; use larger cells");
    }
    Peer peer = engine.network.requireOpen(connection);
    GridView view = views.get(peer);
    if (view == null) {
      isUsed = true;
      view = new GridView(this, peer);
      views.put(peer, view);
      peer.viewedGrids.add(this);
    }
    if (view.moveTo(x, y, radius) && engine.cluster != null) {
      engine.cluster.interests.viewed(peer, this, x, y, radius);
    }
  }

  @Override
  public void unview(Connection connection) {
    Peer peer = engine.network.requireOwn(connection);
    GridView view = views.remove(peer);
    if (view != null) {
      peer.viewedGrids.remove(this);
      view.end();
      if (engine.cluster != null) {
        engine.cluster.interests.unviewed(peer, this);
      }
      if (isForeign && views.isEmpty()) {
        close();
      }
    }
  }

  @Override
  public List<Connection> viewers() {
    return List.copyOf(views.keySet());
  }

  @Override
  public void setMargin(double value) {
    checkMargin(value, cellSize);
    // Actors that lag in a cell by the old margin would be missed by views with a smaller one.
    if (value < margin && isUsed && cells.size() > 0) {
      throw new IllegalStateException("the margin can shrink only before the grid is used");
    }
    margin = value;
    refreshViews();
  }

  @Override
  public void setRing(double fromDistance, int intervalMillis) {
    if (!(fromDistance >= 0)) {
      throw new IllegalArgumentException(
          "a ring starts at a distance of 0 or more, not " + fromDistance);
    }
    rings.put(fromDistance, Subscription.toNanos(intervalMillis));
    ringStarts = rings.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    ringIntervals = rings.values().stream().mapToLong(Long::longValue).toArray();
    refreshViews();
  }

  @Override
  public void setPriority(double value) {
    priority = Budget.checkPriority(value);
    refreshViews();
  }

  @Override
  public void close() {
    if (!closed) {
      engine.checkNotDiffing();
      closed = true;
      engine.directory.remove(this);
      viewers().forEach(this::unview);
      cells.values().forEach(cell -> engine.channels.close(cell.channel));
    }
  }

  @Override
  public String toString() {
    return "grid \"" + name + "\"";
  }

  static double checkCellSize(double cellSize) {
    if (!(cellSize > 0) || Double.isInfinite(cellSize)) {
      throw new IllegalArgumentException(
          "the cell size must be above 0 and finite, not " + cellSize);
    }
    return cellSize;
  }

  static void checkMargin(double margin, double cellSize) {
    if (!(margin >= 0 && margin <= cellSize)) {
      throw new IllegalArgumentException(
          "the margin must be from 0 to the cell size, not " + margin);
    }
  }

  Placement.GridInfo info() {
    return new Placement.GridInfo(name, cellSize, margin);
  }

  /** Puts a root actor at the middle of the cell that it had on a grid of any cell size. */
  void restore(Entry root, double formerSize, int column, int row) {
    Cell cell = cell(index((column + 0.5) * formerSize), index((row + 0.5) * formerSize));
    engine.channels.add(root, cell.channel);
    if (engine.cluster != null) {
      engine.cluster.borders.entered(root, cell);
    }
  }

  void closeInto(CellGrid next) {
    for (Cell cell : cells.values()) {
      for (Entry entry : cell.channel.seated()) {
        if (entry.parent() == null) {
          engine.channels.remove(entry, cell.channel);
          next.restore(entry, cellSize, cell.column, cell.row);
        }
      }
    }
    close();
  }

  int index(double coordinate) {
    return (int) Math.floor(coordinate / cellSize);
  }

  /** How far a coordinate is outside a column or a row. */
  double gap(int index, double coordinate) {
    double before = index * cellSize - coordinate;
    return before > 0 ? before : -before > cellSize ? -before - cellSize : 0;
  }

  long intervalAt(double distance) {
    int ring = ringStarts.length - 1;
    while (ring >= 0 && ringStarts[ring] > distance) {
      ring--;
    }
    return ring < 0 ? 0 : ringIntervals[ring];
  }

  Cell cell(int column, int row) {
    soughtColumn = column;
    soughtRow = row;
    Cell cell = cells.find(key(column, row), this, CellGrid::isSought);
    if (cell == null) {
      cell = new Cell(this, column, row, engine.channels.create(Fanout.Kind.SHARED));
      cell.channel.cell = cell;
      cell.channel.endsWhenIdle = true;
      cells.add(key(column, row), cell);
    }
    return cell;
  }

  List<Cell> cells() {
    return cells.values();
  }

  void forget(Cell cell) {
    cells.remove(key(cell.column, cell.row), cell);
  }

  private static boolean isSought(Cell cell, CellGrid grid) {
    return cell.column == grid.soughtColumn && cell.row == grid.soughtRow;
  }

  private static int key(int column, int row) {
    return column * 65_599 + row;
  }

  private void refreshViews() {
    engine.checkNotDiffing();
    views.values().forEach(GridView::refresh);
  }

  private void checkPosition(double x, double y) {
    engine.checkNotDiffing();
    double max = MAX_CELLS_FROM_ORIGIN * cellSize;
    if (closed) {
      throw new IllegalStateException(this + " is closed");
    } else if (!(Math.abs(x) < max && Math.abs(y) < max)) {
      throw new IllegalArgumentException(
          "("
              + x
              + ", "
              + y
              + ") is not on "
              + this
              + ", which reaches 2^30 cells from the origin");
    }
  }
}

package dev.statecast.internal.grid;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.placement.Placement.GridInfo;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.IntMap;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A grid: its cells, the actors' places in them, and a view for each connection. */
public final class CellGrid implements Grid {
  private static final double MAX_CELLS_FROM_ORIGIN = 1 << 30;
  private static final int MAX_RADIUS_IN_CELLS = 64;

  private record Ring(double start, long intervalNanos) {}

  public final Grids grids;
  public final @Nullable Partition partition;
  double margin;
  double priority = 1;

  /** Whether only another server's game has named it, so that it ends with its last view. */
  boolean isForeign;

  /** Whether only a load has named it, so that the game may still choose its cell size. */
  boolean isRestored;

  /** Whether the game has placed an actor or a view. */
  private boolean isUsed;

  /** Scratch for a view: the cells around it that it has already. */
  final BitSet viewedCells = new BitSet();

  private final String name;
  private final double cellSize;
  private final IntMap<Cell> cells = new IntMap<>();

  private final Map<Peer, GridView> views = new LinkedHashMap<>();

  /** The outermost first. */
  private Ring[] rings = {};

  /** What {@link #cell} is looking for; kept here so that a lookup makes no object. */
  private int soughtColumn;

  private int soughtRow;
  private boolean closed;

  CellGrid(Grids grids, String name, double cellSize) {
    this.grids = grids;
    partition = grids.env.partition;
    this.name = name;
    this.cellSize = cellSize;
    margin = GridInfo.defaultMargin(cellSize);
    GridInfo.check(cellSize, margin);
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
    ActorRecord record = grids.actors.requireRoot(actor);
    Cell old = Cell.of(record);
    Cell here = old != null && old.grid() == this ? old : null;
    // Each axis has its own margin, or a walk along a border would cross it at every new cell.
    int column = here != null && gap(here.column(), x) <= margin ? here.column() : index(x);
    int row = here != null && gap(here.row(), y) <= margin ? here.row() : index(y);
    if ((here != null && here.column() == column && here.row() == row) || record.isFromPartner()) {
      return;
    }
    isUsed = true;
    move(record, old == null ? grids.channels.global(partition) : old.channel(), cell(column, row));
  }

  @Override
  public void remove(Object actor) {
    if (contains(actor)) {
      grids.env.checkNotDiffing();
      ActorRecord record = grids.actors.requireRoot(actor);
      grids.channels.remove(record, Objects.requireNonNull(Cell.of(record)).channel());
    }
  }

  @Override
  public boolean contains(Object actor) {
    ActorRecord record = grids.actors.recordOf(actor);
    Cell cell = record == null ? null : Cell.of(record);
    return cell != null && cell.grid() == this;
  }

  @Override
  public void view(Connection connection, double x, double y, double radius) {
    checkPosition(x, y);
    if (!(radius >= 0 && radius + margin <= MAX_RADIUS_IN_CELLS * cellSize)) {
      String range = "from 0 to " + MAX_RADIUS_IN_CELLS + " cells less the margin";
      throw new IllegalArgumentException(
          "the radius must be " + range + ", not " + radius + "; use larger cells");
    }
    Peer peer = grids.peers.requireOpen(connection);
    GridView view = views.get(peer);
    if (view == null) {
      peer.checkMaySee(partition);
      isUsed = true;
      view = new GridView(this, peer);
      views.put(peer, view);
      Grids.viewedBy(peer).add(this);
    }
    if (view.moveTo(x, y, radius)) {
      for (Grids.Listener listener : grids.listeners.all) {
        listener.viewed(peer, this, x, y, radius);
      }
    }
  }

  @Override
  public void unview(Connection connection) {
    Peer peer = grids.peers.requireOwn(connection);
    GridView view = views.remove(peer);
    if (view != null) {
      Grids.viewedBy(peer).remove(this);
      view.end();
      grids.listeners.forEach(listener -> listener.unviewed(peer, this));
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
    GridInfo.check(cellSize, value);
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
    Set<Ring> sorted = new TreeSet<>(Comparator.comparingDouble(Ring::start).reversed());
    sorted.add(new Ring(fromDistance, Subscription.toNanos(intervalMillis)));
    sorted.addAll(List.of(rings));
    rings = sorted.toArray(new Ring[0]);
    refreshViews();
  }

  @Override
  public void setPriority(double value) {
    priority = ChannelState.checkPriority(value);
    refreshViews();
  }

  @Override
  public void close() {
    if (!closed) {
      grids.env.checkNotDiffing();
      closed = true;
      grids.remove(this);
      viewers().forEach(this::unview);
      cells.values().forEach(cell -> grids.channels.close(cell.channel()));
    }
  }

  @Override
  public String toString() {
    return "grid \"" + name + "\"" + (partition == null ? "" : " of " + partition);
  }

  GridInfo info() {
    return new GridInfo(name, cellSize, margin);
  }

  /** Puts a root actor that is in no cell in one, and leaves it in its channels. */
  public void add(ActorRecord root, int column, int row) {
    Cell cell = cell(column, row);
    move(root, cell.channel(), cell);
  }

  /** As {@link #add}, at the middle of the cell that the actor had on a grid of any cell size. */
  void restore(ActorRecord root, double formerSize, int column, int row) {
    add(root, index((column + 0.5) * formerSize), index((row + 0.5) * formerSize));
  }

  private void move(ActorRecord root, ChannelState from, Cell to) {
    grids.channels.replace(root, from, to.channel());
    for (Grids.Listener listener : grids.listeners.all) {
      listener.entered(root, to);
    }
  }

  void closeInto(CellGrid next) {
    for (Cell cell : cells.values()) {
      for (ActorRecord record : cell.channel().occupants()) {
        if (record.parent() == null) {
          grids.channels.remove(record, cell.channel());
          next.restore(record, cellSize, cell.column(), cell.row());
        }
      }
    }
    close();
  }

  public int index(double coordinate) {
    return (int) Math.floor(coordinate / cellSize);
  }

  /** How far a coordinate is outside a column or a row. */
  double gap(int index, double coordinate) {
    double before = index * cellSize - coordinate;
    return before > 0 ? before : -before > cellSize ? -before - cellSize : 0;
  }

  boolean hasRings() {
    return rings.length > 0;
  }

  void tuneView(Peer peer) {
    Objects.requireNonNull(views.get(peer)).tuneAll();
  }

  long intervalAt(double distance) {
    for (Ring ring : rings) {
      if (ring.start <= distance) {
        return ring.intervalNanos;
      }
    }
    return 0;
  }

  Cell cell(int column, int row) {
    soughtColumn = column;
    soughtRow = row;
    Cell cell = cells.find(key(column, row), this, CellGrid::isSought);
    if (cell == null) {
      cell = new Cell(this, column, row, grids.channels.createShared(partition));
      cell.channel().origin = cell;
      cell.channel().endsWhenIdle = true;
      cells.add(key(column, row), cell);
    }
    return cell;
  }

  public List<Cell> cells() {
    return cells.values();
  }

  void forget(Cell cell) {
    cells.remove(key(cell.column(), cell.row()), cell);
  }

  private static boolean isSought(Cell cell, CellGrid grid) {
    return cell.column() == grid.soughtColumn && cell.row() == grid.soughtRow;
  }

  private static int key(int column, int row) {
    return column * 65_599 + row;
  }

  private void refreshViews() {
    grids.env.checkNotDiffing();
    views.values().forEach(GridView::refresh);
  }

  private void checkPosition(double x, double y) {
    grids.env.checkNotDiffing();
    double max = MAX_CELLS_FROM_ORIGIN * cellSize;
    if (closed) {
      throw new IllegalStateException(this + " is closed");
    } else if (!(Math.abs(x) < max && Math.abs(y) < max)) {
      String point = "(" + x + ", " + y + ")";
      throw new IllegalArgumentException(
          point + " is not on " + this + ", which reaches 2^30 cells from the origin");
    }
  }
}

package dev.statecast.internal.grid;

import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Hooks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A world's grids by name. */
public final class Grids implements Placements.Cells, ConnectionHook {
  /** Hears of what the game does on a grid. */
  public interface Listener {
    /** A root actor has been put in another cell. */
    default void entered(ActorRecord root, Cell cell) {}

    /** A view has begun, or has moved far enough to count. */
    default void viewed(Peer peer, CellGrid grid, double x, double y, double radius) {}

    default void unviewed(Peer peer, CellGrid grid) {}
  }

  private static final Attachments.Key<Set<CellGrid>> VIEWED = new Attachments.Key<>();
  private static final Attachments.Key<Map<String, CellGrid>> NAMES = new Attachments.Key<>();

  public final Hooks<Listener> listeners = new Hooks<>(new Listener[0]);
  final Environment env;
  final Actors actors;
  final Channels channels;
  final Peers peers;
  private final Map<String, CellGrid> outside = new HashMap<>();

  public Grids(Environment env, Actors actors, Channels channels, Peers peers) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.peers = peers;
    peers.hooks.add(this);
  }

  static Set<CellGrid> viewedBy(Peer peer) {
    return peer.getOrCreate(VIEWED, LinkedHashSet::new);
  }

  /** A partition's grids by name. Not a copy. */
  public Map<String, CellGrid> in(@Nullable Partition partition) {
    if (partition == null) {
      return outside;
    }
    partition.checkOpen();
    return partition.getOrCreate(NAMES, HashMap::new);
  }

  private Map<String, CellGrid> byName() {
    return in(env.partition);
  }

  public CellGrid findOrCreate(String name, double cellSize) {
    CellGrid grid = byName().get(ChannelDirectory.checkName(name));
    if (grid == null || (grid.cellSize() != cellSize && grid.isRestored)) {
      CellGrid former = grid;
      grid = new CellGrid(this, name, cellSize);
      if (former != null) {
        former.closeInto(grid);
      }
      byName().put(name, grid);
    } else if (grid.cellSize() != cellSize) {
      throw new IllegalArgumentException(
          grid + " has cells of " + grid.cellSize() + ", not " + cellSize);
    }
    grid.isForeign = false;
    grid.isRestored = false;
    return grid;
  }

  /** A grid that another server's game has named. */
  public CellGrid foreign(String name, double cellSize) {
    CellGrid known = byName().get(name);
    boolean isForeign = known == null || known.isForeign;
    CellGrid grid = findOrCreate(name, cellSize);
    grid.isForeign = isForeign;
    return grid;
  }

  public @Nullable CellGrid find(String name) {
    return byName().get(name);
  }

  void remove(CellGrid grid) {
    in(grid.partition).remove(grid.name());
  }

  public Collection<CellGrid> all() {
    return byName().values();
  }

  @Override
  public void budgeted(Peer peer) {
    viewedBy(peer).forEach(grid -> grid.tuneView(peer));
  }

  @Override
  public void released(Peer peer) {
    List.copyOf(viewedBy(peer)).forEach(grid -> grid.unview(peer));
  }

  @Override
  public @Nullable Placement placementOf(ActorRecord record, List<ChannelInfo> channels) {
    Cell cell = Cell.of(record);
    return cell == null
        ? null
        : new Placement(channels, cell.grid().info(), cell.column(), cell.row());
  }

  @Override
  public List<Placement.GridInfo> describe() {
    List<CellGrid> named = new ArrayList<>(new TreeMap<>(byName()).values());
    named.removeIf(grid -> grid.isForeign);
    return named.stream().map(CellGrid::info).collect(Collectors.toList());
  }

  @Override
  public void restore(Placement.GridInfo saved) {
    CellGrid grid = byName().get(saved.name());
    if (grid == null) {
      grid = findOrCreate(saved.name(), saved.cellSize());
      grid.margin = saved.margin();
      grid.isRestored = true;
    }
    grid.isForeign = false;
  }

  @Override
  public void place(ActorRecord root, Placement.GridInfo grid, int column, int row) {
    restore(grid);
    Objects.requireNonNull(byName().get(grid.name())).restore(root, grid.cellSize(), column, row);
  }
}

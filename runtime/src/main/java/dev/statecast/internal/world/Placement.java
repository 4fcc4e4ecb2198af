package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The channels and the cell that an actor is in, in terms that outlive its world.
 *
 * @param grid null if it is on none
 */
public record Placement(List<ChannelInfo> channels, @Nullable GridInfo grid, int column, int row) {
  public static final Placement NOWHERE = new Placement(List.of(), null, 0, 0);

  /** A named channel. Throws {@link IllegalArgumentException} if there can be no such. */
  public record ChannelInfo(String name, String type, Map<String, String> metadata) {
    public ChannelInfo {
      Directory.checkName(name);
    }

    public boolean isBlank() {
      return type.isEmpty() && metadata.isEmpty();
    }
  }

  /** A grid. Throws {@link IllegalArgumentException} if there can be no such. */
  public record GridInfo(String name, double cellSize, double margin) {
    public GridInfo {
      Directory.checkName(name);
      CellGrid.checkMargin(margin, CellGrid.checkCellSize(cellSize));
    }

    public static double defaultMargin(double cellSize) {
      return cellSize / 10;
    }
  }

  /** Null if it is in the global channel alone, as most actors are. */
  public static @Nullable Placement of(Engine engine, Entry entry) {
    Seat first = entry.seats;
    if (first != null && first.next == null && first.channel == engine.channels.global) {
      return null;
    }
    List<ChannelInfo> channels = new ArrayList<>(0);
    for (Seat seat = first; seat != null; seat = seat.next) {
      if (seat.channel.name != null) {
        channels.add(0, engine.directory.findOrCreate(seat.channel.name).info());
      }
    }
    Cell cell = Cell.of(entry);
    if (cell != null) {
      return new Placement(channels, cell.grid.info(), cell.column, cell.row);
    }
    return channels.size() == 1 && entry.seatIn(engine.channels.global) != null
        ? null
        : new Placement(channels, null, 0, 0);
  }

  /** Seats a root actor that is in no channel yet. */
  public void apply(Engine engine, Entry root) {
    for (ChannelInfo channel : channels) {
      engine.channels.add(root, engine.directory.restore(channel).fanout);
    }
    if (grid != null) {
      engine.directory.restore(grid).restore(root, grid.cellSize(), column, row);
    }
  }
}

package dev.statecast.internal.world;

import org.jspecify.annotations.Nullable;

/** One square of a grid. It exists while an actor is in it or a connection views it. */
final class Cell {
  final CellGrid grid;
  final int column;
  final int row;
  final Fanout channel;

  Cell(CellGrid grid, int column, int row, Fanout channel) {
    this.grid = grid;
    this.column = column;
    this.row = row;
    this.channel = channel;
  }

  /** The cell that an actor is in, on whichever grid. */
  static @Nullable Cell of(Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      if (seat.channel.cell != null) {
        return seat.channel.cell;
      }
    }
    return null;
  }
}

package dev.statecast.internal.grid;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import org.jspecify.annotations.Nullable;

/** One square of a grid. It exists while an actor is in it or a connection views it. */
public final class Cell implements ChannelState.Origin {
  public final CellGrid grid;
  public final int column;
  public final int row;
  public final ChannelState channel;

  Cell(CellGrid grid, int column, int row, ChannelState channel) {
    this.grid = grid;
    this.column = column;
    this.row = row;
    this.channel = channel;
  }

  /** The cell that an actor is in, on whichever grid. */
  public static @Nullable Cell of(ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (slot.channel.origin instanceof Cell cell) {
        return cell;
      }
    }
    return null;
  }

  @Override
  public void forgotten() {
    grid.forget(this);
  }
}

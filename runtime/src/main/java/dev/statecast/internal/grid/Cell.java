package dev.statecast.internal.grid;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import org.jspecify.annotations.Nullable;

/** One square of a grid. It exists while an actor is in it or a connection views it. */
public record Cell(CellGrid grid, int column, int row, ChannelState channel)
    implements ChannelState.Origin {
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

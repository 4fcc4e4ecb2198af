package dev.statecast.internal.placement;

import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the channels that an actor is in into a {@link Placement}, and back. */
public record Placements(Channels channels, ChannelDirectory directory, Cells cells) {
  /** The world's grids. */
  public interface Cells {
    /**
     * The placement of an actor that is in a cell and in these channels; null if it is in no cell.
     */
    @Nullable Placement placementOf(ActorRecord record, List<ChannelInfo> channels);

    /** The grids that this world's game has named, in the order of their names. */
    List<Placement.GridInfo> describe();

    /** Makes a grid, unless there is one of its name. */
    void restore(Placement.GridInfo grid);

    void place(ActorRecord root, Placement.GridInfo grid, int column, int row);
  }

  /** Null if it is in the global channel alone, as most actors are. */
  public @Nullable Placement of(ActorRecord record) {
    ChannelState global = channels.global(record.partition());
    ChannelSlot first = record.slots;
    if (first != null && first.next == null && first.channel == global) {
      return null;
    }
    List<ChannelInfo> named = new ArrayList<>(0);
    for (ChannelSlot slot = first; slot != null; slot = slot.next) {
      if (slot.channel.origin instanceof NamedChannel channel) {
        named.add(0, channel.info());
      }
    }
    Placement inCell = cells.placementOf(record, named);
    if (inCell != null || (named.size() == 1 && record.slotIn(global) != null)) {
      return inCell;
    }
    return new Placement(named, null, 0, 0);
  }

  /** Puts a root actor that is in no channel yet in the channels and the cell. */
  public void apply(Placement placement, ActorRecord root) {
    for (ChannelInfo channel : placement.channels()) {
      channels.add(root, directory.restore(channel).state);
    }
    if (placement.grid() != null) {
      cells.place(root, placement.grid(), placement.column(), placement.row());
    }
  }
}

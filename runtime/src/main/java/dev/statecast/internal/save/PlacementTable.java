package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.internal.channel.ChannelInfo;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placement.GridInfo;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The named channels and the grids of one save, to which its actors refer by index. */
final class PlacementTable {
  final List<ChannelInfo> channels = new ArrayList<>();
  final List<GridInfo> grids = new ArrayList<>();

  private final Map<String, Integer> channelIndexes = new HashMap<>();
  private final Map<String, Integer> gridIndexes = new HashMap<>();

  static PlacementTable read(WireReader in, Limits limits) {
    PlacementTable places = new PlacementTable();
    try {
      for (int left = count(in, limits); left > 0; left--) {
        String name = text(in);
        String type = text(in);
        Map<String, String> metadata = new TreeMap<>();
        for (int pairs = count(in, limits); pairs > 0; pairs--) {
          metadata.put(text(in), text(in));
        }
        places.channels.add(new ChannelInfo(name, type, metadata));
      }
      for (int left = count(in, limits); left > 0; left--) {
        places.grids.add(new GridInfo(text(in), number(in), number(in)));
      }
    } catch (IllegalArgumentException e) {
      throw new MalformedException(String.valueOf(e.getMessage()));
    }
    return places;
  }

  void write(WireWriter out) {
    out.varint(channels.size());
    for (ChannelInfo channel : channels) {
      out.string(channel.name());
      out.string(channel.type());
      out.varint(channel.metadata().size());
      for (Map.Entry<String, String> pair : channel.metadata().entrySet()) {
        out.string(pair.getKey());
        out.string(pair.getValue());
      }
    }
    out.varint(grids.size());
    for (GridInfo grid : grids) {
      out.string(grid.name());
      out.fixed64(Double.doubleToRawLongBits(grid.cellSize()));
      out.fixed64(Double.doubleToRawLongBits(grid.margin()));
    }
  }

  /** Returns false if there is one of that name already. */
  boolean add(ChannelInfo channel) {
    return channelIndexes.putIfAbsent(channel.name(), channels.size()) == null
        && channels.add(channel);
  }

  boolean add(GridInfo grid) {
    return gridIndexes.putIfAbsent(grid.name(), grids.size()) == null && grids.add(grid);
  }

  void add(Placement placement) {
    placement.channels().forEach(this::add);
    if (placement.grid() != null) {
      add(placement.grid());
    }
  }

  ChannelInfo channel(String name) {
    return channels.get(Objects.requireNonNull(channelIndexes.get(name)));
  }

  Placement readPlacement(WireReader in) {
    List<ChannelInfo> inChannels = new ArrayList<>(0);
    for (int left = in.varint(); left > 0; left--) {
      inChannels.add(element(channels, in.varint()));
    }
    int grid = in.varint();
    return grid == 0
        ? new Placement(inChannels, null, 0, 0)
        : new Placement(inChannels, element(grids, grid - 1), in.fixed32(), in.fixed32());
  }

  void writePlacement(WireWriter out, Placement placement) {
    out.varint(placement.channels().size());
    for (ChannelInfo channel : placement.channels()) {
      out.varint(Objects.requireNonNull(channelIndexes.get(channel.name())));
    }
    GridInfo grid = placement.grid();
    out.varint(grid == null ? 0 : 1 + Objects.requireNonNull(gridIndexes.get(grid.name())));
    if (grid != null) {
      out.fixed32(placement.column());
      out.fixed32(placement.row());
    }
  }

  private static <T> T element(List<T> list, int index) {
    if (index < 0 || index >= list.size()) {
      throw new MalformedException("it is in a channel or on a grid that is not described");
    }
    return list.get(index);
  }

  /** A world's own limit on collections may be far lower than the number of its channels. */
  private static int count(WireReader in, Limits limits) {
    int count = in.varint();
    int limit = Math.max(limits.maxCollectionSize(), Limits.defaults().maxCollectionSize());
    if (count < 0 || count > limit) {
      throw new MalformedException(
          "its channels are past the limit of " + limit + " (Limits.maxCollectionSize)");
    }
    return count;
  }

  private static String text(WireReader in) {
    return in.string(Integer.MAX_VALUE);
  }

  private static double number(WireReader in) {
    return Double.longBitsToDouble(in.fixed64());
  }
}

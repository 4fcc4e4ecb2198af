package dev.statecast.internal.placement;

import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.channel.ChannelInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The channels and the cell that an actor is in, in terms that outlive its world.
 *
 * @param grid null if it is on none
 */
public record Placement(List<ChannelInfo> channels, @Nullable GridInfo grid, int column, int row) {
  public static final Placement NOWHERE = new Placement(List.of(), null, 0, 0);

  /** A grid. Throws {@link IllegalArgumentException} if there can be no such. */
  public record GridInfo(String name, double cellSize, double margin) {
    public GridInfo {
      ChannelDirectory.checkName(name);
      check(cellSize, margin);
    }

    public static void check(double cellSize, double margin) {
      if (!(cellSize > 0) || Double.isInfinite(cellSize)) {
        throw new IllegalArgumentException(
            "the cell size must be above 0 and finite, not " + cellSize);
      } else if (!(margin >= 0 && margin <= cellSize)) {
        throw new IllegalArgumentException(
            "the margin must be from 0 to the cell size, not " + margin);
      }
    }

    public static double defaultMargin(double cellSize) {
      return cellSize / 10;
    }
  }
}

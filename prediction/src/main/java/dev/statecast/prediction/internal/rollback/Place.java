package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import org.jspecify.annotations.Nullable;

/**
 * What a world knows of a member besides its properties.
 *
 * @param netId 0 if it is not spawned
 * @param heldAs null unless it is a component
 * @param player who steers it, or {@link WorldHistory#NO_PLAYER}
 * @param spawnStep tells its lives apart, for this world alone
 */
record Place(
    int netId,
    @Nullable Member parent,
    @Nullable Condition heldAs,
    boolean isTransient,
    int player,
    long spawnStep) {
  static final Place UNSPAWNED =
      new Place(NetId.NONE, null, null, false, WorldHistory.NO_PLAYER, 0);

  boolean isSpawned() {
    return netId != NetId.NONE;
  }

  int parentId() {
    return parent == null ? 0 : parent.id();
  }

  @Override
  public String toString() {
    return !isSpawned()
        ? "not spawned"
        : "spawned as "
            + Integer.toUnsignedString(netId)
            + (parent == null ? "" : ", child of " + parent)
            + (player == WorldHistory.NO_PLAYER ? "" : ", steered by player " + player);
  }
}

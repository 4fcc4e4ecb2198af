package dev.statecast;

import dev.statecast.internal.asset.AssetTable;
import org.jspecify.annotations.Nullable;

/** Tells the NetId of an actor and the actor of a NetId. A {@link World} is one. */
public interface References {
  /** The actor's NetId, or 0 if it has none. */
  int netId(Object actor);

  /** The actor with this NetId, or null if there is none or it is of another type. */
  <T> @Nullable T find(int netId, Class<T> type);

  /** The objects that travel as their ids. The default has none, and takes none. */
  default Assets assets() {
    return AssetTable.NONE;
  }
}

package dev.statecast;

import dev.statecast.internal.asset.AssetTable;
import java.util.Map;

/**
 * Objects that both sides already have, such as item kinds and textures. One travels and is saved
 * as its id, and arrives as the receiver's own object, which is never written to. Their classes are
 * listed in {@code @Schema(assets = ...)}. Do not implement this.
 */
public interface Assets {
  /** None so far, for a game that implements {@link References}. Each world has its own. */
  static Assets create() {
    return new AssetTable();
  }

  /**
   * Adds objects by their ids, at any time. The map is copied.
   *
   * <p>An object is known by its identity. If it is given several ids, each finds it and the first
   * is sent. An id that is given again finds the new object, and the old one still travels as it.
   *
   * @param type a class that the schema lists
   * @throws IllegalArgumentException for a null, an object of another class, or an id with half of
   *     a surrogate pair; nothing is added then
   */
  <T> Assets add(Class<T> type, Map<String, ? extends T> byId);
}

package dev.statecast.internal.environment;

/**
 * Takes charge of a world's actors, which then stay in it: no diff compares them, no peer is shown
 * them, and no replica comes. They are listed and adopted in the order of their NetIds, so worlds
 * that make the same changes stay equal, wherever each has put its rows.
 */
public interface Isolation {
  /** The NetId of the actor that is being spawned. */
  int nextNetId();

  /** Throws if no actor may be spawned, despawned or given a parent now. */
  void checkMayChange();
}

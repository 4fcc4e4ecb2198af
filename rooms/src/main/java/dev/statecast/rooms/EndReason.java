package dev.statecast.rooms;

/** Why a room has ended. */
public enum EndReason {
  /** Its last player has left, or none came. */
  EMPTY,
  /** The game has closed it, despawned its state or closed the world. */
  CLOSED,
  /** Its code has thrown an exception. */
  FAILED
}

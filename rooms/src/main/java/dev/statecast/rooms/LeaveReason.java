package dev.statecast.rooms;

/** Why a client is no longer in a room. */
public enum LeaveReason {
  /** It has called {@link RoomClient#leave}. */
  LEFT,
  /** The server has taken it out, or put it in another room. */
  REMOVED,
  /** The game has closed the room. */
  ROOM_CLOSED,
  /** The room's code has thrown an exception. */
  ROOM_FAILED,
  /** Its connection has closed. */
  DISCONNECTED
}

package dev.statecast.rooms;

/** Why a client's request has failed. */
public enum Refusal {
  /** The server has not defined that kind of room. */
  UNKNOWN_KIND("there is no such kind of room"),
  /** No room has that id or code. A private room is found only by its code. */
  NOT_FOUND("there is no such room"),
  /** Every seat is taken. */
  FULL("the room is full"),
  /** The room is {@linkplain Room#setLocked locked}. */
  LOCKED("the room is locked"),
  /** The game has turned the client away, or does not let clients create that kind. */
  NOT_ALLOWED("the server does not allow it"),
  /** A client is in one room at a time. */
  ALREADY_IN_ROOM("this client is in a room already; leave that first"),
  /** The options are too many or too long, or hold a null. */
  BAD_OPTIONS("the options cannot be used"),
  /** The server is at {@link RoomLimits#maxRooms}. */
  TOO_MANY_ROOMS("the server has no room for another room (RoomLimits.maxRooms)"),
  /** The client or its address is past one of the rates of {@link RoomLimits}. */
  TOO_MANY_REQUESTS("too many tries; wait a while"),
  /** The room closed or failed while the client was being seated. */
  ENDED("the room has ended"),
  /** The client has no connection, or it has closed. */
  DISCONNECTED("there is no connection to a server"),
  /** No answer came within {@code Limits.callTimeout}. The request may yet succeed. */
  TIMEOUT("there was no answer in time (Limits.callTimeout)");

  final String words;

  Refusal(String words) {
    this.words = words;
  }
}

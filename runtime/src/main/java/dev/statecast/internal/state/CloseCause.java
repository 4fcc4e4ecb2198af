package dev.statecast.internal.state;

/**
 * Why a connection has closed, as this side saw it. A close's reason is free text, some of it the
 * peer's; these are few and fixed, so they can be counted. Operators see their names.
 */
public enum CloseCause {
  /** This world's game closed the connection or the world, or had no more use for it. */
  LOCAL,
  /** The peer said goodbye, whatever its reason. */
  REMOTE,
  /** Another server of the same game ended it. */
  OTHER_SERVER,
  /** The link ended with no goodbye, or could not be made. */
  LINK_LOST,
  /** The peer fell silent, or did not finish its handshake in time. */
  TIMEOUT,
  /** The peer did not keep up with what it was sent. */
  TOO_SLOW,
  /** The peer's input was malformed, or past a limit on its size or rate. */
  BAD_INPUT,
  /** This world had more to send to the peer, or to hold for it, than a limit allows. */
  OVERLOAD,
  /** The game's code threw on the peer's input or login. */
  GAME_ERROR,
  /** The peer's credentials were turned down. */
  LOGIN_REFUSED,
  /** There was no room for another peer. */
  FULL,
  /** The two worlds' schemas, versions or connection ids do not go together. */
  INCOMPATIBLE,
  /** The two worlds' states should be equal, and are not. */
  DESYNC,
  /** It came too late to continue a connection, or another has taken its place. */
  STALE
}

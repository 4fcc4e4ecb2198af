package dev.statecast;

/** Why a replica has gone. */
public enum DespawnReason {
  /** Its authority despawned it. */
  DESTROYED,

  /** It lives on, but is in no channel that this world sees. */
  LEFT_VIEW,

  /** The connection that it came from has closed. */
  DISCONNECTED
}

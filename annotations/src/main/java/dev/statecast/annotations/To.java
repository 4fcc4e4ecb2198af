package dev.statecast.annotations;

/** Where an {@link Rpc} method runs. */
public enum To {
  /** In the world that writes the actor's state. The actor's owner calls it. */
  AUTHORITY,

  /** On the owner's replica. The authority calls it. */
  OWNER,

  /** On every replica of the actor. The authority calls it, and there is no result. */
  OBSERVERS
}

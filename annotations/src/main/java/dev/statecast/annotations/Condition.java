package dev.statecast.annotations;

/** Who is sent a property, or the actors of a class. */
public enum Condition {
  /** Everyone who sees the actor. */
  ALWAYS,

  /** The actor's owner alone. Everyone else's copy is zero or null. */
  OWNER_ONLY,

  /**
   * Everyone, but the owner's replica ignores it, as for a value that the owner predicts. It is no
   * secret from the owner.
   */
  SKIP_OWNER,

  /** Everyone, as it was at the actor's first send. A late joiner gets that same value. */
  INITIAL_ONLY,

  /** The owner follows it; everyone else has it as it was at the actor's first send. */
  INITIAL_OR_OWNER,

  /** Nobody. It is only saved. */
  SERVER_ONLY
}

package dev.statecast.internal.environment;

import dev.statecast.Connection;

/** A connection for whose input the game's code runs, and which may be blamed if that fails. */
public interface InputSource extends Connection {
  /** Whether it is a server. The limits on clients do not apply to it. */
  boolean isTrusted();

  void closeForFailure();
}

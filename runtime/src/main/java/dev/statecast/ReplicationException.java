package dev.statecast;

/**
 * A callback threw, a call failed, or a property could not be replicated. The message names the
 * class, the NetId and the property. A world throws it only after it has finished the rest of its
 * work, and stays usable; further failures of the same call are {@linkplain #getSuppressed
 * suppressed} in it.
 */
public final class ReplicationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** An exception with nothing behind it. */
  public ReplicationException(String message) {
    super(message);
  }

  /** An exception with the failure behind it. */
  public ReplicationException(String message, Throwable cause) {
    super(message, cause);
  }
}

package dev.statecast;

/**
 * A callback threw, a call failed, or a property could not be replicated. The message names the
 * class, the NetId and the property. A world {@linkplain World#onError reports} it only after it
 * has finished the rest of its work, and stays usable. Where it is thrown, further failures of the
 * same tick are {@linkplain #getSuppressed suppressed} in it.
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

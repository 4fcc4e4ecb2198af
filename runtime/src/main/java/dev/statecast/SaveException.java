package dev.statecast;

import java.io.IOException;

/**
 * A save is cut, corrupt or past a limit, its actors cannot be built or spawned, or the file that
 * it would replace must be kept and cannot be. The world is as it was before the call.
 */
public final class SaveException extends IOException {
  private static final long serialVersionUID = 1;

  /** An exception that says what is wrong. */
  public SaveException(String message) {
    super(message);
  }

  /** An exception with the failure behind it. */
  public SaveException(String message, Throwable cause) {
    super(message, cause);
  }
}

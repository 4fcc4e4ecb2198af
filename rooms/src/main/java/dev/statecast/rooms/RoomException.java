package dev.statecast.rooms;

import dev.statecast.internal.environment.ErrorLog;

/** A request that has failed. Its message is one line, safe to log. */
public final class RoomException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Refusal reason;

  RoomException(Refusal reason) {
    this(reason, "");
  }

  RoomException(Refusal reason, String detail) {
    super(ErrorLog.oneLine(detail.isEmpty() ? reason.words : detail));
    this.reason = reason;
  }

  /** Why. */
  public Refusal reason() {
    return reason;
  }
}

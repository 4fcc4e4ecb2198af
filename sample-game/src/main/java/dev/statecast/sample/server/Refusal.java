package dev.statecast.sample.server;

import org.jspecify.annotations.Nullable;

/** The rules do not allow what a player asked for. The message is for that player. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  static void require(boolean allowed, String reason) {
    if (!allowed) {
      throw new Refusal(reason);
    }
  }

  static <T> T present(@Nullable T value, String reason) {
    if (value == null) {
      throw new Refusal(reason);
    }
    return value;
  }
}

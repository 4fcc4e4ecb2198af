package dev.statecast.internal.world;

import dev.statecast.ReplicationException;
import org.jspecify.annotations.Nullable;

/** What the game's code threw during one call, kept until the world is consistent again. */
final class Failures {
  private static final int MAX_KEPT = 20;

  private @Nullable ReplicationException first;

  /** Assertion errors and the like are kept too; only a failing JVM is not worth finishing for. */
  static void rethrowIfFatal(Throwable thrown) {
    if (thrown instanceof VirtualMachineError fatal && !(thrown instanceof StackOverflowError)) {
      throw fatal;
    }
  }

  void add(String what, Throwable thrown) {
    rethrowIfFatal(thrown);
    boolean explains = thrown instanceof IllegalArgumentException && thrown.getMessage() != null;
    String message = what + ": " + (explains ? thrown.getMessage() : thrown.toString());
    if (first == null) {
      first = new ReplicationException(message, thrown);
    } else if (first.getSuppressed().length < MAX_KEPT) {
      first.addSuppressed(new ReplicationException(message, thrown));
    }
  }

  void throwIfAny() {
    ReplicationException failure = first;
    first = null;
    if (failure != null) {
      throw failure;
    }
  }

  /** An exception's class and place, without its message, which may quote a peer. */
  static String locate(Throwable thrown) {
    StackTraceElement[] trace = thrown.getStackTrace();
    return thrown.getClass().getName() + (trace.length == 0 ? "" : " at " + trace[0]);
  }
}

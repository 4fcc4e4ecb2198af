package dev.statecast.internal.net;

import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireWriter;

/** Gets a connection another link when its own is lost. Without one, the connection closes. */
public interface LinkRecovery {
  /** The link has ended with no goodbye, or has fallen silent. */
  void lost(CloseCause cause, String reason);

  /** False between the loss of a link and the next try. */
  boolean hasLink();

  /** Gives up or tries again, if the time has come. */
  void maintain();

  /** Has the next try start at once. */
  default void retryNow() {}

  /** Whether an open connection is waiting for another link. */
  default boolean isSuspended() {
    return false;
  }

  /** The bytes that are kept to be sent again. */
  default int keptBytes() {
    return 0;
  }

  default void sent(long tick, WireWriter frame) {}

  default void acknowledged(long tick) {}
}

package dev.statecast.internal.call;

import dev.statecast.internal.net.Peer;
import org.jspecify.annotations.Nullable;

/** Takes the calls of one kind. */
public interface CallHandler {
  /**
   * The values are null if the kind has none, or this world's schema lacks the event or the RPC.
   */
  void deliver(Peer from, Call call, @Nullable CallValues values);
}

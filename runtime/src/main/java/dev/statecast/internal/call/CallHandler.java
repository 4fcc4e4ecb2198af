package dev.statecast.internal.call;

import dev.statecast.internal.net.Peer;
import org.jspecify.annotations.Nullable;

/** Takes the calls of one kind. */
public interface CallHandler {
  /** The values are null if the kind has none, or if this world's schema lacks the call. */
  void deliver(Peer from, Call call, @Nullable CallValues values);
}

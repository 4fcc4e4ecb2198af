package dev.statecast.internal.receive;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import org.jspecify.annotations.Nullable;

/** Takes part in decoding and applying frames. The methods are in the order that they run. */
public interface ReplicaHook {
  /** Whether a server that shares its actors may send this NetId, here {@code known}. */
  default boolean mayEnter(Peer server, int netId, @Nullable ActorRecord known) {
    return true;
  }

  /** A replica from one of those servers has been made, and has no object yet. */
  default void created(Peer server, ActorRecord replica) {}

  /** A replica from one of those servers goes at the end of the frame. */
  default void departed(Peer server, ActorRecord replica) {}

  /** The delegate of one of this world's actors has changed a layer that holds components. */
  default void delegateChanged(ActorRecord actor, ClassModel layer) {}

  /** The frame's values are in the objects, and no callback has run. */
  default void afterWriting() {}

  /** The spawn and change callbacks have run, and the frame's calls are next. */
  default void afterCallbacks() {}
}
